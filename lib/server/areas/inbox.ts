import { z } from "zod";
import { addExamples, removeExamples } from "@/lib/examples/sample-data";
import { INBOX_FILTERS, type InboxFilter } from "@/lib/inbox/filters";
import { agentFrameView } from "@/lib/store/views/agent-frame-view";
import { agentsView } from "@/lib/store/views/agents-view";
import { inboxView, nextReviewView, sidebarView } from "@/lib/store/views/inbox-view";
import { pageParam as page } from "@/lib/store/views/paging";
import { id, view } from "./area";

const search = z.string().trim().optional().catch(undefined);
const show = z.enum(Object.keys(INBOX_FILTERS) as InboxFilter[]).catch("open");

export const views = {
  sidebar: view({ need: "view", lists: true }, {}, sidebarView),
  agentFrame: view({ need: "view", idIs: "agentId" }, { id }, agentFrameView),
  agents: view({ need: "view", lists: true }, { search, page }, agentsView),
  inbox: view({ need: "view", lists: true }, { agentId: id.optional(), show, search, page }, inboxView),
  nextReview: view({ need: "view" }, { failureId: id }, nextReviewView),
};

export const services = { addExamples, removeExamples };
