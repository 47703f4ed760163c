import { z } from "zod";
import { agentFrameView } from "@/lib/store/views/agent-frame-view";
import { agentsView } from "@/lib/store/views/agents-view";
import { inboxView, sidebarView } from "@/lib/store/views/inbox-view";
import { pageParam as page } from "@/lib/store/views/paging";
import { id, view } from "./area";

export const views = {
  sidebar: view({ need: "view", lists: true }, {}, sidebarView),
  agentFrame: view({ need: "view", idIs: "agentId" }, { id }, agentFrameView),
  agents: view({ need: "view", lists: true }, { page }, agentsView),
  inbox: view(
    { need: "view", lists: true },
    { agentId: id.optional(), show: z.enum(["open", "resolved", "all"]).catch("open"), page },
    inboxView,
  ),
};

export const services = {};
