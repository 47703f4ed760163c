import { addAgent, addCalls } from "@/lib/jobs/add-files";
import { confirmPromptFacts, removeDocument, replaceDocument, saveDocuments } from "@/lib/jobs/change-knowledge";
import { replayEdit } from "@/lib/jobs/replay-edit";
import { correctTurn } from "@/lib/review/correct-turn";
import { estimateView } from "@/lib/store/views/estimate-view";
import { knowledgeView } from "@/lib/store/views/knowledge-view";
import { warningsView } from "@/lib/store/views/warnings-view";
import { testConnection } from "./test-connection";

/** The functions that load the file readers or a model's client. Pages get them from the runtime, which keeps them out of Next's bundle. */
export const READERS = {
  addAgent,
  addCalls,
  confirmPromptFacts,
  correctTurn,
  estimateView,
  knowledgeView,
  removeDocument,
  replaceDocument,
  replayEdit,
  saveDocuments,
  testConnection,
  warningsView,
};
