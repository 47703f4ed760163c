import { z } from "zod";
import { askAgent, followUp } from "@/lib/ask/ask-agent";
import { keepAsk } from "@/lib/ask/keep-ask";
import { askForMore } from "@/lib/review/ask-for-more";
import { editPatch } from "@/lib/review/edit-patch";
import { lockPassage, unlockPassage } from "@/lib/review/lock-passage";
import { reviewCandidate } from "@/lib/review/review-candidate";
import { locksOf } from "@/lib/store/locks";
import { askView } from "@/lib/store/views/ask-view";
import { cellView } from "@/lib/store/views/cell-view";
import { estimateView } from "@/lib/store/views/estimate-view";
import { failureView } from "@/lib/store/views/failure-view";
import { id, number, view } from "./area";

export const views = {
  failure: view(
    { need: "view", idIs: "failureId" },
    { id, repair: id.optional(), round: number.optional().catch(undefined) },
    failureView,
  ),
  estimate: view(
    { need: "view" },
    { failureId: id, thorough: z.stringbool().optional().catch(undefined) },
    (_, params, keys) => estimateView(keys, params),
  ),
  cell: view({ need: "view" }, { candidateId: id, caseId: id }, cellView),
  ask: view({ need: "view", idIs: "agentId" }, { id, ask: id.optional() }, askView),
  locks: view({ need: "view" }, { agentId: id }, (db, { agentId }) => locksOf(db, agentId)),
};

export const services = {
  reviewCandidate,
  editPatch,
  askForMore,
  lockPassage,
  unlockPassage,
  askAgent,
  followUp,
  keepAsk,
};
