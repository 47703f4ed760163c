import { required } from "@/lib/base/invariant";
import type { Turn } from "@/lib/engine/calls/call";
import { missOf } from "./assess";
import type { Try } from "./evidence";
import type { Fault } from "./faults";

/** How a conversation went on from a case's turn. */
export type Ending = { turns: Turn[]; faults: Fault[]; doubt: string | undefined };

export function asTry({ turns, faults, doubt }: Ending, wentOnWith: "simulated" | "recorded"): Try {
  const turn = required(turns.at(-1), "the last turn");
  const played = { earlier: turns.slice(0, -1), wentOnWith };
  if (faults.length > 0) {
    const missed = missOf(faults, turn);
    return {
      ...missed,
      ...played,
      reason: `The conversation differs from the recording from here on. ${missed.reason}`,
    };
  }
  if (doubt) return { result: "inconclusive", reason: doubt, turn, ...played };
  return {
    result: "pass",
    checked: false,
    reason: "The conversation differs from the recording from here on, and ends as well as it did.",
    turn,
    ...played,
  };
}
