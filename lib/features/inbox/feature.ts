import { z } from "zod";
import { pageParam as page } from "@/lib/features/shared/paging";
import { id, number, view } from "@/lib/features/shared/view";
import { failureView } from "./failure-view";
import { inboxView, nextReviewView, sidebarView } from "./inbox-view";
import { INBOX_FILTERS, type InboxFilter } from "./wording";
import { answerParam, wrongAnswersView } from "./wrong-answers-view";

const search = z.string().trim().optional().catch(undefined);
const show = z.enum(Object.keys(INBOX_FILTERS) as InboxFilter[]).catch("open");

export const views = {
  sidebar: view({ need: "view", lists: true }, {}, sidebarView),
  inbox: view({ need: "view", lists: true }, { agentId: id.optional(), show, search, page }, inboxView),
  nextReview: view({ need: "view" }, { failureId: id }, nextReviewView),
  failure: view(
    { need: "view", idIs: "failureId" },
    { id, repair: id.optional(), round: number.optional().catch(undefined), answer: answerParam },
    failureView,
  ),
  wrongAnswers: view({ need: "view" }, { failureId: id, answer: answerParam, page: page.optional() }, wrongAnswersView),
};
