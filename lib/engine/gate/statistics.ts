/** Conclusive tries of one version. */
export type Tally = { passes: number; misses: number };

/** Miss rates are weighed on a grid of this many points between 0 and 1, from a uniform prior. */
const GRID = 1_000;
const RATES = Array.from({ length: GRID }, (_, index) => (index + 0.5) / GRID);
const LOG_MISS = RATES.map(Math.log);
const LOG_PASS = LOG_MISS.toReversed();

export function triesOf({ passes, misses }: Tally): number {
  return passes + misses;
}

export function missRateOf(tally: Tally): number {
  return tally.misses / Math.max(triesOf(tally), 1);
}

export function sumOf(tallies: Tally[]): Tally {
  return tallies.reduce((a, b) => ({ passes: a.passes + b.passes, misses: a.misses + b.misses }), {
    passes: 0,
    misses: 0,
  });
}

/** `weights` are the posterior of the miss rate, and `logEvidence` is the log of the marginal likelihood. */
function posterior({ passes, misses }: Tally): { weights: number[]; logEvidence: number } {
  const logs = LOG_MISS.map((logMiss, index) => misses * logMiss + passes * (LOG_PASS[index] ?? 0));
  const peak = Math.max(...logs);
  const heights = logs.map((log) => Math.exp(log - peak));
  const total = heights.reduce((sum, height) => sum + height, 0);
  return { weights: heights.map((height) => height / total), logEvidence: peak + Math.log(total / GRID) };
}

/** The chance that `higher`'s rate is above what `bar` makes of `lower`'s. Rates are positions on the grid. */
function chanceOfGap(higher: number[], lower: number[], bar: (rate: number) => number = (rate) => rate): number {
  const above = new Array<number>(GRID);
  higher.reduceRight((sum, weight, index) => {
    above[index] = sum + weight / 2;
    return sum + weight;
  }, 0);
  return lower.reduce((chance, weight, index) => chance + weight * (above[bar(index)] ?? 0), 0);
}

/** The chance that the miss rate lies above `rate`. */
export function chanceOfRateAbove(tally: Tally, rate: number): number {
  return posterior(tally)
    .weights.slice(Math.round(rate * GRID))
    .reduce((sum, weight) => sum + weight, 0);
}

/** The chance that `a` misses more often than `b`, by at least `margin`. */
export function chanceOfWorseBy(a: Tally, b: Tally, margin: number): number {
  return chanceOfGap(posterior(a).weights, posterior(b).weights, (rate) => rate + Math.round(margin * GRID));
}

/** The chance that `a` misses at least twice as often as `b`. */
export function chanceOfTwiceAsBad(a: Tally, b: Tally): number {
  return chanceOfGap(posterior(a).weights, posterior(b).weights, (rate) => 2 * rate);
}

/**
 * The Bayes factor for "`a` misses more often than `b`" against "both miss alike". It stays valid however often it
 * is looked at, which is what lets the gate stop as soon as it is large.
 */
export function evidenceOfWorse(a: Tally, b: Tally): number {
  const [first, second, joint] = [posterior(a), posterior(b), posterior(sumOf([a, b]))];
  const differ = Math.exp(first.logEvidence + second.logEvidence - joint.logEvidence);
  return 2 * differ * chanceOfGap(first.weights, second.weights);
}

/** The pass rate is at least this, with 95% probability. */
export function passRateFloor(tally: Tally): number {
  let covered = 0;
  const index = posterior(tally).weights.findIndex((weight) => {
    covered += weight;
    return covered >= 0.95;
  });
  return (GRID - 1 - index) / GRID;
}
