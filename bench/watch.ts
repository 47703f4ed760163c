// How often the watch calls an unchanged version worse, and how soon it catches a rise, on simulated traffic.
//   npx tsx bench/watch.ts [--runs 1000] [--seed 2000]
import { parseArgs } from "node:util";
import { callsUntilWorse } from "@/lib/features/automation/watch/rise";
import { CALLS_COMPARED, countsOf } from "@/lib/features/automation/watch/watch-state";
import { seededRandom } from "@/test/fixtures/seeded-random";

const { values: options } = parseArgs({
  options: { runs: { type: "string", default: "1000" }, seed: { type: "string", default: "2000" } },
});
const random = seededRandom(Number(options.seed));
const BASELINES = [10, 30, 50, 100, 200, 1_000];

const traffic = (length: number, rate: number): boolean[] => Array.from({ length }, () => random() < rate);

/** For each run, the call at which it was rolled back, soonest first. Each draws its own baseline. */
function rollbacks(baseline: number, before: number, after: number): number[] {
  return Array.from(
    { length: Number(options.runs) },
    () => callsUntilWorse(countsOf(traffic(baseline, before)), traffic(CALLS_COMPARED, after)) ?? Infinity,
  ).sort((a, b) => a - b);
}

const shareOf = (calls: number[]): string =>
  `${((100 * calls.filter(Number.isFinite).length) / calls.length).toFixed(1)}%`;

function medianOf(calls: number[]): string {
  const median = calls[Math.floor(calls.length / 2)];
  return `${Number.isFinite(median) ? median : "never"} (${shareOf(calls)})`;
}

function report(title: string, changes: [number, number][], cell: (calls: number[]) => string): void {
  console.log(`${title}, by the number of calls before the promotion`);
  const rows = changes.map(([before, after]) => [
    `${before}% to ${after}%`,
    Object.fromEntries(BASELINES.map((size) => [size, cell(rollbacks(size, before / 100, after / 100))])),
  ]);
  console.table(Object.fromEntries(rows));
}

report(
  `False rollbacks over ${CALLS_COMPARED} calls`,
  [1, 5, 10, 25, 50].map((rate) => [rate, rate]),
  shareOf,
);
report(
  "Median calls until a rise is caught (share ever caught)",
  [
    [5, 25],
    [5, 12],
    [20, 50],
  ],
  medianOf,
);
