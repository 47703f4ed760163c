import { z } from "zod";
import { GOAL_OUTCOMES } from "@/lib/engine/workflow/goals";
import { OPERATORS } from "@/lib/engine/workflow/patch";
import { FATE_FILTERS, type FateFilter } from "./fates";
import { SCOPE_PARAMS, type Scope } from "./scope";

const FILTERS = {
  list: z.enum(["candidates", "calls", "goals", "releases", "fixes", "waiting", "spend"]).default("candidates"),
  fate: z.enum(Object.keys(FATE_FILTERS) as FateFilter[]).optional(),
  reason: z.string().optional(),
  operator: z.enum(OPERATORS).optional(),
  trait: z.enum(["edited", "fromMemory"]).optional(),
  verdict: z.enum(["wrong", "checked", "inconclusive"]).optional(),
  goal: z.string().optional(),
  outcome: z.enum(GOAL_OUTCOMES).optional(),
  release: z.enum(["promotion", "rollback"]).optional(),
  work: z.enum(["repairs", "checks", "other"]).optional(),
};

export const ROWS_PARAMS = { ...SCOPE_PARAMS, ...FILTERS };

export type RowsParams = z.infer<z.ZodObject<typeof ROWS_PARAMS>>;

export type Filter = Pick<RowsParams, keyof typeof FILTERS>;

/** A number, and the page that lists the rows that it comes from. */
export type Figure<Value = number> = { value: Value; href: string };

export function searchOf({ period: { from, to, zone }, agentId }: Scope, filter?: Filter): string {
  const entries = Object.entries({ ...filter, agentId, from, to, zone });
  return String(new URLSearchParams(entries.flatMap(([name, value]) => (value ? [[name, value]] : []))));
}

/** The address holds dates, not "the last 30 days", so it lists the same rows tomorrow. */
export function figure<Value>(value: Value, scope: Scope, filter: Filter): Figure<Value> {
  return { value, href: `/statistics/rows?${searchOf(scope, filter)}` };
}
