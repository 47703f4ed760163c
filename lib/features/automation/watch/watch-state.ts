import { chanceOfWorseBy, type Tally } from "@/lib/engine/gate/statistics";
import type { WatchState } from "@/lib/store/generated/enums";
import { budgetFor, type Counts, callsUntilWorse } from "./rise";

/** The old version's last calls, and the new one's first. A rise that begins later is not the promotion's doing. */
export const CALLS_COMPARED = 1_000;
const FEWEST_TO_HOLD = 30;
const RISE_RULED_OUT = { by: 0.1, chance: 0.05 };

/** `wrong` is null for a call that is inconclusive or waits for its check, and `standard` for one that waits. */
export type Observed = { wrong: boolean | null; standard: string | null };

type Compared = { before: Observed[]; after: Observed[] };

export type Reading = { state: WatchState; checkedAlike: boolean };

export function countsOf(wrongs: boolean[]): Counts {
  return { calls: wrongs.length, wrong: wrongs.filter(Boolean).length };
}

export function decided(calls: Observed[]): boolean[] {
  return calls.flatMap(({ wrong }) => wrong ?? []);
}

function tallyOf({ calls, wrong }: Counts): Tally {
  return { passes: calls - wrong, misses: wrong };
}

/** Whether enough calls have shown that a large rise is unlikely. */
export function isSteady(before: Counts, after: Counts): boolean {
  if (after.calls < FEWEST_TO_HOLD) return false;
  return chanceOfWorseBy(tallyOf(after), tallyOf(before), RISE_RULED_OUT.by) < RISE_RULED_OUT.chance;
}

/**
 * One wrong value decides a call, while a right call needs the judge. So a failing judge raises the rate among decided
 * calls and lowers it among all, on whichever version it fails. Only a rise in both is the agent's.
 */
export function hasRisen({ before, after }: Compared, chance: number): boolean {
  const all = (calls: Observed[]): boolean[] => calls.map(({ wrong }) => wrong === true);
  return [all, decided].every((read) => callsUntilWorse(countsOf(read(before)), read(after), chance) !== null);
}

/** A stricter judge, a new rule or new prices find more wrong answers in the same agent. */
function hasRisenAlike({ before, after }: Compared, chance: number): boolean {
  return [...new Set(before.map(({ standard }) => standard))].some((shared) =>
    hasRisen(
      {
        before: before.filter(({ standard }) => standard === shared),
        after: after.filter(({ standard }) => standard === shared || standard === null),
      },
      chance,
    ),
  );
}

/** `recurred` counts the new version's calls that show the failure which it was to fix. A goal falls as its misses rise. */
export function watchState(before: Observed[], after: Observed[], recurred: number, goals: Compared[] = []): Reading {
  const budget = budgetFor(goals.length);
  const tests = [{ before, after, chance: budget.wrong }, ...goals.map((goal) => ({ ...goal, chance: budget.goal }))];
  const risen = tests.filter((test) => hasRisen(test, test.chance));
  if (risen.length > 0) return { state: "worse", checkedAlike: risen.some((test) => hasRisenAlike(test, test.chance)) };
  const isHolding = isSteady(countsOf(decided(before)), countsOf(decided(after)));
  return { state: recurred > 0 ? "failure_back" : isHolding ? "holding" : "too_early", checkedAlike: true };
}

/** 0 when nothing is amiss, and highest for a rise that is the agent's own. */
export function alarmOf({ state, checkedAlike }: Reading): number {
  if (state === "worse") return checkedAlike ? 3 : 2;
  return state === "failure_back" ? 1 : 0;
}

/**
 * An update changes the verdicts on calls that the watch has already weighed. That may calm it, once all of them have
 * their new verdicts, but only the `fresh` calls, which were first checked since, can alarm it.
 */
export function acrossUpdates(was: Reading, all: Reading, fresh: Reading, isHalfway: boolean): Reading {
  const milder = alarmOf(fresh) < alarmOf(all) ? fresh : all;
  if (alarmOf(milder) > alarmOf(was)) return milder;
  const isHeld = alarmOf(all) > alarmOf(was) || (isHalfway && alarmOf(was) > 0);
  if (!isHeld) return all;
  return { state: alarmOf(was) > 0 ? was.state : "too_early", checkedAlike: was.checkedAlike };
}
