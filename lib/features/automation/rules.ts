import type { Stored } from "@/lib/store/stored/stored";

export type Rules = Stored<"promotionRules">;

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
