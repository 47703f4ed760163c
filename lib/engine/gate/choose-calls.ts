import type { CheckedCall } from "@/lib/engine/blame/failure";
import { functionCallsOf } from "@/lib/engine/calls/call";

/**
 * The `share` of the calls to replay, by id. The `needed` ones and one for each route and tool come whatever they cost,
 * and then the newest.
 */
export function chooseCalls(calls: CheckedCall[], needed: Iterable<string>, share: number): Set<string> {
  const chosen = new Set(needed);
  const newestFirst = calls.toSorted(
    (a, b) => Date.parse(b.call.startedAt ?? "") - Date.parse(a.call.startedAt ?? "") || 0,
  );
  const covered = new Set<string>();
  for (const { call, findings } of newestFirst) {
    // Only a turn that went right can show that a patch breaks its route.
    const right = call.turns.filter((_, turn) => findings[turn]?.verdict.outcome !== "fail");
    for (const { name, transition } of right.flatMap(functionCallsOf)) {
      const way = transition?.edge ?? name;
      if (!covered.has(way)) chosen.add(call.id);
      covered.add(way);
    }
  }
  for (const { call } of newestFirst) if (chosen.size < share * calls.length) chosen.add(call.id);
  return chosen;
}
