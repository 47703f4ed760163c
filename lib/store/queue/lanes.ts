import type { JobKind } from "@/lib/store/generated/enums";

/** A worker runs one job of each lane at a time. Checks have their own, so new calls never wait behind a repair. */
const LANE_OF = {
  check: "check",
  probe: "repair",
  repair: "repair",
  edit: "repair",
  same_shape: "repair",
  routes: "repair",
  senso: "senso",
  sync: "sync",
  ask: "ask",
} as const satisfies Record<JobKind, string>;

export type Lane = (typeof LANE_OF)[JobKind];

export const LANES: Lane[] = [...new Set(Object.values(LANE_OF))];

export function kindsIn(lane: Lane): JobKind[] {
  return (Object.keys(LANE_OF) as JobKind[]).filter((kind) => LANE_OF[kind] === lane);
}
