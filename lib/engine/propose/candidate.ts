import type { Patch } from "@/lib/engine/workflow/patch";

/** The repair in which a recalled fix first worked. `sharedTraits` are phrases that complete "Each node…". */
export type Origin = { ruleId: string; agentId: string; agentName: string; repairId: string; sharedTraits: string[] };

export type Candidate = {
  patch: Patch;
  /** One line on why this might work. */
  rationale: string;
  writtenBy: "rules" | "model";
  /** The person who rewrote its words since. */
  editedBy?: string;
  fromMemory: boolean;
  /** Set exactly when `fromMemory` is. */
  origin?: Origin;
};

/** An operator's plain form. Each operator offers a few, best first, so that a later generation has a new one. */
export type Draft = Pick<Candidate, "patch" | "rationale">;
