import { z } from "zod";
import { reviewCandidate } from "@/lib/review/review-candidate";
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
  estimate: view({ need: "view" }, { failureId: id, thorough: z.stringbool().catch(false) }, (_, params, keys) =>
    estimateView(keys, params),
  ),
  cell: view({ need: "view" }, { candidateId: id, caseId: id }, cellView),
};

export const services = { reviewCandidate };
