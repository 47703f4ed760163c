import { addAgent, addCalls } from "@/lib/jobs/add-files";
import { confirmPromptFacts, removeDocument, replaceDocument, saveDocuments } from "@/lib/jobs/change-knowledge";
import { correctTurn } from "@/lib/review/correct-turn";
import { knowledgeView } from "@/lib/store/views/knowledge-view";

/** The functions that read documents or calls. Pages get them from the runtime, which keeps them out of Next's bundle. */
export const READERS = {
  addAgent,
  addCalls,
  confirmPromptFacts,
  correctTurn,
  knowledgeView,
  removeDocument,
  replaceDocument,
  saveDocuments,
};
