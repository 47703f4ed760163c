import { z } from "zod";
import { addAgent, addCalls } from "@/lib/jobs/add-files";
import { confirmPromptFacts, removeDocument, replaceDocument, saveDocuments } from "@/lib/jobs/change-knowledge";
import { correctTurn } from "@/lib/review/correct-turn";
import { CallStatus } from "@/lib/store/generated/enums";
import { agentSettingsView } from "@/lib/store/views/agent-settings-view";
import { agentView } from "@/lib/store/views/agent-view";
import { callSearchView } from "@/lib/store/views/call-search-view";
import { callsView, callView } from "@/lib/store/views/calls-view";
import { knowledgeView } from "@/lib/store/views/knowledge-view";
import { lineageView } from "@/lib/store/views/lineage-view";
import { pageParam as page } from "@/lib/store/views/paging";
import { warningsView } from "@/lib/store/views/warnings-view";
import { id, number, view } from "./area";

const status = z.enum(CallStatus).optional().catch(undefined);
const search = { search: z.string(), before: z.coerce.date().optional(), beforeId: number.optional() };

export const views = {
  agentSettings: view({ need: "view", idIs: "agentId" }, { id }, agentSettingsView),
  lineage: view({ need: "view", idIs: "agentId" }, { id, page }, lineageView),
  agent: view({ need: "view", idIs: "agentId" }, { id }, agentView),
  knowledge: view(
    { need: "view", idIs: "agentId" },
    { id, search: z.string().optional(), document: z.string().optional(), page },
    knowledgeView,
  ),
  warnings: view({ need: "view", idIs: "agentId" }, { id }, warningsView),
  calls: view({ need: "view" }, { agentId: id, status, page }, callsView),
  callSearch: view({ need: "view" }, { agentId: id, status, ...search }, (db, asked) => callSearchView(db, asked)),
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
