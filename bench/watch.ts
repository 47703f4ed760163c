// How often the watch calls an unchanged version worse, and how soon it catches a rise in wrong answers or a
// fall in a goal's rate, on simulated traffic.
//   npx tsx bench/watch.ts [--runs 1000] [--seed 2000]
import { parseArgs } from "node:util";
import { counted } from "@/lib/base/wording";
import { budgetFor, callsUntilWorse } from "@/lib/features/automation/watch/rise";
import { CALLS_COMPARED, countsOf } from "@/lib/features/automation/watch/watch-state";
import { seededRandom } from "@/test/fixtures/seeded-random";

const { values: options } = parseArgs({
  options: { runs: { type: "string", default: "1000" }, seed: { type: "string", default: "2000" } },
});
const random = seededRandom(Number(options.seed));
const BASELINES = [10, 30, 50, 100, 200, 1_000];

const traffic = (length: number, rate: number): boolean[] => Array.from({ length }, () => random() < rate);

/** Chances in percent of a wrong answer, and of a miss for each goal, on the old version and on the new. */
type Change = { wrong: [number, number]; goals?: [number, number][] };

/** For each run, the call at which it was rolled back, soonest first. Each draws its own baseline. */
function rollbacks(baseline: number, { wrong, goals = [] }: Change): number[] {
  const budget = budgetFor(goals.length);
  const caught = ([before, after]: [number, number], chance: number): number =>
    callsUntilWorse(countsOf(traffic(baseline, before / 100)), traffic(CALLS_COMPARED, after / 100), chance) ??
    Infinity;
  // Wrong answers and goals are drawn apart, which gives chance the most ways to a false alarm.
  const run = (): number => Math.min(caught(wrong, budget.wrong), ...goals.map((goal) => caught(goal, budget.goal)));
  return Array.from({ length: Number(options.runs) }, run).sort((a, b) => a - b);
}

const shareOf = (calls: number[]): string =>
  `${((100 * calls.filter(Number.isFinite).length) / calls.length).toFixed(1)}%`;

function medianOf(calls: number[]): string {
  const median = calls[Math.floor(calls.length / 2)];
  return `${Number.isFinite(median) ? median : "never"} (${shareOf(calls)})`;
}

function nameOf({ wrong, goals: [first, ...others] = [] }: Change): string {
  const goal =
    first && `, goal met ${100 - first[0]}% to ${100 - first[1]}% (of ${counted(others.length + 1, "goal")})`;
  return `${wrong[0]}% to ${wrong[1]}%${goal ?? ""}`;
}

function report(title: string, changes: Change[], cell: (calls: number[]) => string): void {
  console.log(`${title}, by the number of calls before the promotion`);
  const rows = changes.map((change) => [
    nameOf(change),
    Object.fromEntries(BASELINES.map((size) => [size, cell(rollbacks(size, change))])),
  ]);
  console.table(Object.fromEntries(rows));
}

const steady = (...rates: number[]): [number, number][] => rates.map((rate) => [rate, rate]);

report(
  `False rollbacks over ${CALLS_COMPARED} calls`,
  steady(1, 5, 10, 25, 50).map((wrong) => ({ wrong })),
  shareOf,
);
const RISES: [number, number][] = [
  [5, 25],
  [5, 12],
  [20, 50],
];
report(
  "Median calls until a rise is caught (share ever caught)",
  RISES.map((wrong) => ({ wrong })),
  medianOf,
);
report(
  `False rollbacks over ${CALLS_COMPARED} calls, with goals`,
  [
    { wrong: [5, 5], goals: steady(20) },
    { wrong: [25, 25], goals: steady(50) },
    { wrong: [5, 5], goals: steady(20, 50, 80) },
    { wrong: [10, 10], goals: steady(5, 10, 20, 30, 40, 50, 60, 70, 80, 90) },
  ],
  shareOf,
);
report(
  "Median calls until a fall or a rise is caught, with goals (share ever caught)",
  [
    { wrong: [5, 5], goals: [[20, 50]] },
    { wrong: [5, 5], goals: [[20, 50], ...steady(50, 80)] },
    { wrong: [5, 5], goals: [[20, 35]] },
    { wrong: [5, 5], goals: [[40, 100]] },
    { wrong: [5, 25], goals: steady(20) },
  ],
  medianOf,
);
