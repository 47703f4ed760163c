import { addAgent, addCalls } from "@/lib/jobs/add-files";
import { confirmPromptFacts, removeDocument, replaceDocument, saveDocuments } from "@/lib/jobs/change-knowledge";
import { replayEdit } from "@/lib/jobs/replay-edit";
import { promote } from "@/lib/release/promote";
import { rollBack } from "@/lib/release/roll-back";
import { correctTurn } from "@/lib/review/correct-turn";
import { reviewCandidate } from "@/lib/review/review-candidate";
import { estimateView } from "@/lib/store/views/estimate-view";
import { knowledgeView } from "@/lib/store/views/knowledge-view";
import { memoryView } from "@/lib/store/views/memory-view";
import { warningsView } from "@/lib/store/views/warnings-view";
import { saveIndex } from "./save-index";
import { rebuildIndex, testConnection } from "./test-connection";

/** The functions that load the file readers, the memory or a model's client. Pages get them from the runtime, which keeps them out of Next's bundle. */
export const READERS = {
  addAgent,
  addCalls,
  confirmPromptFacts,
  correctTurn,
  estimateView,
  knowledgeView,
  memoryView,
  promote,
  rebuildIndex,
  removeDocument,
  replaceDocument,
  replayEdit,
  reviewCandidate,
  rollBack,
  saveDocuments,
  saveIndex,
  testConnection,
  warningsView,
};
