import { z } from "zod";
import { pageParam as page } from "@/lib/features/shared/paging";
import { id, view } from "@/lib/features/shared/view";
import { estimateView } from "./estimate-view";
import { memoryView } from "./memory-view";
import { replayEdit, runEdit } from "./run-edit";
import { runRepair } from "./run-repair";
import { runSameShape } from "./run-same-shape";

export const views = {
  estimate: view(
    { need: "view" },
    { failureId: id, thorough: z.stringbool().optional().catch(undefined) },
    (_, params, keys) => estimateView(keys, params),
  ),
  memory: view(
    { need: "view", lists: true },
    { show: z.enum(["all", "used", "retired"]).catch("all"), rule: id.optional(), page },
    memoryView,
  ),
};

export const services = { replayEdit };

export const jobs = { repair: runRepair, edit: runEdit, same_shape: runSameShape };
