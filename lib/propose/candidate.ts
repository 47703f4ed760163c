import type { Patch } from "@/lib/workflow/patch";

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
