/** Real calls in which something was checked, and those of them with a wrong answer. For a goal, a miss is one. */
export type Counts = { calls: number; wrong: number };

/** The most that the chance may be of ever calling a version worse that is not. */
const FALSE_ALARMS = 1 / 50;

/** Wrong answers and each goal are a test of their own, so they share that chance: half for the one, half for the rest. */
export function budgetFor(goals: number): { wrong: number; goal: number } {
  return goals === 0 ? { wrong: FALSE_ALARMS, goal: 0 } : { wrong: FALSE_ALARMS / 2, goal: FALSE_ALARMS / 2 / goals };
}
/** Bets that the new version has this many times the odds of a wrong answer. */
const RISES = [1, 2, 4, 8];
/** Bets that the old version's rate lay this many standard errors lower. */
const FALLS = [0, 1, 2, 4];
/** From 1 in 8,000 to all but 1 in 8,000, in even steps of the odds. */
const RATES = Array.from({ length: 721 }, (_, step) => 1 / (1 + Math.exp(9 - step / 40)));

/** How much likelier the counts are when the odds of `rate` are multiplied, averaged over the factors. */
function likelihoodRatio({ calls, wrong }: Counts, rate: number, factors: number[]): number {
  const ratios = factors.map((factor) => Math.exp(wrong * Math.log(factor) - calls * Math.log1p(rate * (factor - 1))));
  return ratios.reduce((sum, ratio) => sum + ratio, 0) / factors.length;
}

/** Evidence against "the old version had this rate, and the new one has no higher". If that holds, it averages 1 at most. */
function evidenceAgainst(rate: number, before: Counts, after: Counts): number {
  // In log odds. Near a rate of 0 or 1 it would grow without end, and every bet would overshoot.
  const error = Math.min(1 / Math.sqrt(before.calls * rate * (1 - rate)), 1.5);
  const falls = FALLS.map((fall) => Math.exp(-fall * error));
  return likelihoodRatio(before, rate, falls) * likelihoodRatio(after, rate, RISES);
}

/** The old rate is not known, so every rate must be ruled out. The pooled one is the likeliest to stand. */
function isClearRise(before: Counts, after: Counts, chance: number): boolean {
  const pooled = (before.wrong + after.wrong + 0.5) / (before.calls + after.calls + 1);
  const isRuledOut = (rate: number): boolean => evidenceAgainst(rate, before, after) >= 1 / chance;
  return isRuledOut(pooled) && RATES.every(isRuledOut);
}

/**
 * The number of calls after which the new version was clearly worse, or null. `wrongs` has one entry for each of its
 * calls, oldest first. By Ville's inequality, a version that is no worse is ever called so with at most this `chance`,
 * though it is looked at after every call.
 */
export function callsUntilWorse(before: Counts, wrongs: boolean[], chance = FALSE_ALARMS): number | null {
  let wrong = 0;
  for (const [index, isWrong] of wrongs.entries()) {
    wrong += Number(isWrong);
    if (isWrong && isClearRise(before, { calls: index + 1, wrong }, chance)) return index + 1;
  }
  return null;
}
