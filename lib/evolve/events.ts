import type { GateEvent } from "@/lib/gate/evidence";
import type { Candidate } from "@/lib/propose/candidate";

export type RepairOutcome = "fix_found" | "no_fix" | "inconclusive";

/**
 * All that happens in a repair, as plain JSON. Each generation goes `started`, `proposed`, the gate's events,
 * `finished`. `requests` counts the repair's model requests so far.
 */
export type RepairEvent = { generation: number; requests: number } & (
  | { type: "started" }
  | { type: "proposed"; candidates: Candidate[] }
  | GateEvent
  | { type: "finished"; outcome: RepairOutcome; reason: string; recommended: number | null }
);
