import type { Fate } from "@/lib/features/stats/fates";

export const FILLS: Record<Fate, string> = {
  failed: "bg-bad",
  refused: "bg-violet",
  inconclusive: "bg-warn-tint",
  undecided: "bg-line-strong",
  passed: "bg-edge",
  approved: "bg-info",
  removed: "bg-accent",
  live: "bg-good",
};
