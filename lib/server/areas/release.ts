import type { Chore } from "@/lib/jobs/chores";
import { replayEdit } from "@/lib/jobs/replay-edit";
import { dismissLeftOver, putBackLeftOver } from "@/lib/release/left-over";
import { promote } from "@/lib/release/promote";
import { reconcileReleases } from "@/lib/release/reconcile";
import { rollBack } from "@/lib/release/roll-back";
import { replayWithoutFix, takeFixOut } from "@/lib/release/take-fix-out";
import { testDraft } from "@/lib/release/test-draft";
import { comparisonView, savedDraftView } from "@/lib/store/views/comparison-view";
import { editView } from "@/lib/store/views/edit-view";
import { liveView } from "@/lib/store/views/live-view";
import { pageParam as page } from "@/lib/store/views/paging";
import { timelineView } from "@/lib/store/views/timeline-view";
import { id, number, view } from "./area";

export const views = {
  edit: view({ need: "view", idIs: "repairId" }, { id }, editView),
  live: view({ need: "view" }, { agentId: id }, liveView),
  timeline: view({ need: "view", idIs: "agentId" }, { id, page }, timelineView),
  comparison: view({ need: "view" }, { agentId: id, from: number, to: number }, comparisonView),
  savedDraft: view({ need: "view" }, { agentId: id, intentId: id }, (_, params, keys) => savedDraftView(keys, params)),
};

export const services = {
  dismissLeftOver,
  promote,
  putBackLeftOver,
  replayEdit,
  replayWithoutFix,
  rollBack,
  takeFixOut,
  testDraft,
};

export const chores: Chore[] = [{ name: "releases", everyMs: 5_000, run: reconcileReleases }];
