import { patchPlace } from "@/lib/features/repair/repair-links";
import { id, view } from "@/lib/features/shared/view";
import { locksOf } from "@/lib/store/queries/agents";
import { askForMore } from "./ask-for-more";
import { cellView } from "./cell-view";
import { correctTurn } from "./correct-turn";
import { editPatch } from "./edit-patch";
import { lockPassage, unlockPassage } from "./lock-passage";
import { reviewCandidate } from "./review-candidate";

export const views = {
  cell: view({ need: "view" }, { candidateId: id, caseId: id }, cellView),
  patchPlace: view({ need: "view", idIs: "candidateId" }, { id }, patchPlace),
  locks: view({ need: "view" }, { agentId: id }, (db, { agentId }) => locksOf(db, agentId)),
};

export const services = { askForMore, correctTurn, editPatch, lockPassage, reviewCandidate, unlockPassage };
