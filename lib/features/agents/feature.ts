import { z } from "zod";
import { pageParam as page } from "@/lib/features/shared/paging";
import { id, number, view } from "@/lib/features/shared/view";
import { addAgent, addCalls } from "./add-files";
import { addedView } from "./added-view";
import { agentSettingsView, warningsView } from "./agent-settings-view";
import { agentFrameView, agentView } from "./agent-view";
import { agentsView } from "./agents-view";
import { confirmPromptFacts, removeDocument, replaceDocument, saveDocuments } from "./change-knowledge";
import { choose } from "./choose";
import { editVersion, withdrawVersion } from "./document-dates";
import { graphView } from "./graph-view";
import { knowledgeView } from "./knowledge-view";
import { runSensoUpload } from "./run-senso-upload";
import { understoodView, unsettledView } from "./understood-view";

export const views = {
  agents: view(
    { need: "view", lists: true },
    { search: z.string().trim().optional().catch(undefined), page },
    agentsView,
  ),
  added: view({ need: "view" }, { agentId: id, version: number }, addedView),
  agent: view({ need: "view", idIs: "agentId" }, { id }, agentView),
  agentFrame: view({ need: "view", idIs: "agentId" }, { id }, agentFrameView),
  agentSettings: view({ need: "view", idIs: "agentId" }, { id }, agentSettingsView),
  graph: view({ need: "view" }, { agentId: id, version: number }, graphView),
  knowledge: view({ need: "view", idIs: "agentId" }, { id, search: z.string().optional(), page }, knowledgeView),
  understood: view(
    { need: "view" },
    { agentId: id, document: id, table: number.optional().catch(undefined), search: z.string().optional(), page },
    understoodView,
  ),
  unsettled: view({ need: "view" }, { agentId: id }, unsettledView),
  warnings: view({ need: "view", idIs: "agentId" }, { id }, warningsView),
};

export const services = {
  addAgent,
  addCalls,
  choose,
  confirmPromptFacts,
  editVersion,
  removeDocument,
  replaceDocument,
  saveDocuments,
  withdrawVersion,
};

export const jobs = { senso: runSensoUpload };
