import type { Chore } from "@/lib/jobs/chores";
import { replayEdit } from "@/lib/jobs/replay-edit";
import { promote } from "@/lib/release/promote";
import { reconcileReleases } from "@/lib/release/reconcile";
import { rollBack } from "@/lib/release/roll-back";
import { editView } from "@/lib/store/views/edit-view";
import { liveView } from "@/lib/store/views/live-view";
import { id, view } from "./area";

export const views = {
  edit: view({ need: "view", idIs: "repairId" }, { id }, editView),
  live: view({ need: "view" }, { agentId: id }, liveView),
};

export const services = { promote, replayEdit, rollBack };

export const chores: Chore[] = [{ name: "releases", everyMs: 5_000, run: reconcileReleases }];
