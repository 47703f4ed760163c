import type { Operator } from "@/lib/engine/workflow/patch";

/** What a patch needs to go live by itself. */
export type Rules = {
  /** In percent: the least share of replayed turns that must be known to go right. */
  minConfidence: number;
  minRealCalls: number;
  operators: Operator[];
  /** In any 24 hours. */
  promotionsPerDay: number;
  /** Whether a sample will do, when a patch touches more turns than the gate replays. */
  acceptsSample: boolean;
};

export type Policy = Rules & { repairs: boolean; repairsPerDay: number; promotes: boolean };

export const DEFAULT_POLICY: Policy = {
  repairs: false,
  repairsPerDay: 5,
  promotes: false,
  minConfidence: 95,
  minRealCalls: 100,
  operators: ["append_constraint", "add_tool_requirement"],
  promotionsPerDay: 1,
  acceptsSample: false,
};
