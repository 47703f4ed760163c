import { addAgent, addCalls } from "@/lib/jobs/add-files";
import { confirmPromptFacts, removeDocument, replaceDocument, saveDocuments } from "@/lib/jobs/change-knowledge";
import { correctTurn } from "@/lib/review/correct-turn";
import { knowledgeView } from "@/lib/store/views/knowledge-view";
import { warningsView } from "@/lib/store/views/warnings-view";

/** The functions that load the file readers. Pages get them from the runtime, which keeps them out of Next's bundle. */
export const READERS = {
  addAgent,
  addCalls,
  confirmPromptFacts,
  correctTurn,
  knowledgeView,
  removeDocument,
  replaceDocument,
  saveDocuments,
  warningsView,
};
