import { z } from "zod";
import { addAgent, addCalls } from "@/lib/jobs/add-files";
import { confirmPromptFacts, removeDocument, replaceDocument, saveDocuments } from "@/lib/jobs/change-knowledge";
import { correctTurn } from "@/lib/review/correct-turn";
import { CallStatus } from "@/lib/store/generated/enums";
import { agentView } from "@/lib/store/views/agent-view";
import { callsView, callView } from "@/lib/store/views/calls-view";
import { knowledgeView } from "@/lib/store/views/knowledge-view";
import { pageParam as page } from "@/lib/store/views/paging";
import { warningsView } from "@/lib/store/views/warnings-view";
import { id, number, view } from "./area";

export const views = {
  agent: view({ need: "view", idIs: "agentId" }, { id }, agentView),
  knowledge: view(
    { need: "view", idIs: "agentId" },
    { id, search: z.string().optional(), document: z.string().optional(), page },
    knowledgeView,
  ),
  warnings: view({ need: "view", idIs: "agentId" }, { id }, warningsView),
  calls: view(
    { need: "view" },
    { agentId: id, status: z.enum(CallStatus).optional().catch(undefined), page },
    callsView,
  ),
  call: view({ need: "view", idIs: "callId" }, { id: number }, callView),
};

export const services = {
  addAgent,
  addCalls,
  confirmPromptFacts,
  correctTurn,
  removeDocument,
  replaceDocument,
  saveDocuments,
};
