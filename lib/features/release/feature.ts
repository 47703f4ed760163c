import type { Chore } from "@/lib/features/shared/chore";
import { pageParam as page } from "@/lib/features/shared/paging";
import { id, number, view } from "@/lib/features/shared/view";
import { comparisonView, savedDraftView } from "./comparison-view";
import { dismissDraftGap } from "./draft-gap";
import { dismissLeftOver, putBackLeftOver } from "./left-over";
import { liveView } from "./live-view";
import { promote } from "./promote";
import { reconcileReleases } from "./reconcile";
import { replaceStaleCopy } from "./replace-stale-copy";
import { rollBack } from "./roll-back";
import { keepReturnedFix } from "./rolled-back";
import { staleCopyView } from "./stale-copy";
import { replayWithoutFix, takeFixOut } from "./take-fix-out";
import { timelineView } from "./timeline-view";

export const views = {
  live: view({ need: "view" }, { agentId: id }, liveView),
  timeline: view({ need: "view", idIs: "agentId" }, { id, page }, timelineView),
  comparison: view({ need: "view" }, { agentId: id, from: number, to: number }, comparisonView),
  staleCopy: view({ need: "view" }, { failureId: id }, staleCopyView),
  savedDraft: view({ need: "view" }, { agentId: id, intentId: id }, (_, params, keys) => savedDraftView(keys, params)),
};

export const services = {
  dismissDraftGap,
  dismissLeftOver,
  keepReturnedFix,
  promote,
  putBackLeftOver,
  replaceStaleCopy,
  replayWithoutFix,
  rollBack,
  takeFixOut,
};

export const chores: Chore[] = [{ name: "releases", everyMs: 5_000, run: reconcileReleases }];
