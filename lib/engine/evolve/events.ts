import type { GateEvent } from "@/lib/engine/gate/evidence";
import type { MemoryNotice } from "@/lib/engine/memory/open-memory";
import type { Candidate } from "@/lib/engine/propose/candidate";

export type RepairOutcome = "fix_found" | "no_fix" | "inconclusive";

/** Each generation goes `started`, `proposed`, the gate's events, `finished`. */
export type RepairStep =
  | { type: "started" }
  | { type: "proposed"; candidates: Candidate[]; memoryNotice?: MemoryNotice }
  | GateEvent
  | { type: "finished"; outcome: RepairOutcome; reason: string; recommended: number | null };

/** All that happens in a repair, as plain JSON. `generation` counts from 0, and `requests` over the whole repair. */
export type RepairEvent = RepairStep & { generation: number; requests: number };
