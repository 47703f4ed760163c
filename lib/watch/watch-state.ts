import { chanceOfWorseBy, type Tally } from "@/lib/gate/statistics";
import type { WatchState } from "@/lib/store/generated/enums";
import { type Counts, callsUntilWorse } from "./rise";

/** The old version's last calls, and the new one's first. A rise that begins later is not the promotion's doing. */
export const CALLS_COMPARED = 1_000;
const FEWEST_TO_HOLD = 30;
const RISE_RULED_OUT = { by: 0.1, chance: 0.05 };

export function countsOf(wrongs: boolean[]): Counts {
  return { calls: wrongs.length, wrong: wrongs.filter(Boolean).length };
}

function tallyOf({ calls, wrong }: Counts): Tally {
  return { passes: calls - wrong, misses: wrong };
}

/** Whether enough calls have shown that a large rise is unlikely. */
export function isSteady(before: Counts, after: Counts): boolean {
  if (after.calls < FEWEST_TO_HOLD) return false;
  return chanceOfWorseBy(tallyOf(after), tallyOf(before), RISE_RULED_OUT.by) < RISE_RULED_OUT.chance;
}

/** `recurred` counts the new version's calls that show the failure which it was to fix. */
export function watchState(before: Counts, wrongs: boolean[], recurred: number): WatchState {
  if (callsUntilWorse(before, wrongs) !== null) return "worse";
  if (recurred > 0) return "failure_back";
  return isSteady(before, countsOf(wrongs)) ? "holding" : "too_early";
}
