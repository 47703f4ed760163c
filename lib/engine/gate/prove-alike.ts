import pLimit from "p-limit";
import { required } from "@/lib/base/invariant";
import type { Try } from "./evidence";
import type { Habit } from "./habits";
import type { Target } from "./sampler";
import { evidenceOfWorse, missRateOf, sumOf, type Tally, triesOf } from "./statistics";
import { describeCase, type Ruling, type Trial } from "./trial";

const EVIDENCE = { needed: 200, worthPursuing: 2 };
const RATE_WORTH_PURSUING = 0.15;
const OFTEN = 0.3;
/** Once the live version has shown a habit now and then on this many turns, it is the model's own. */
const TURNS_TO_EXCUSE = 2;
/** The most turns on which one habit is pursued, and the most rounds on each. */
const MOST = { turns: 8, rounds: 8 };

/** A try that shows the habit counts as a miss. */
function tallyBy({ places }: Habit, target: Target, tries: Try[]): Tally {
  const shown = tries.map(required(places.get(target), "the habit's place").shows);
  return { passes: shown.filter((each) => each === false).length, misses: shown.filter(Boolean).length };
}

/** Finds a habit that the candidate has and the live version lacks. Models word each try anew, so both are sampled. */
export async function proveAlike(trial: Trial, habits: Habit[]): Promise<Ruling | undefined> {
  const suspects = habits.map((habit) => {
    const tallies = [...habit.places.keys()].map((target) => ({
      target,
      seen: tallyBy(habit, target, trial.patched.seen(target.subject)),
      had: trial.patched.depth(target),
    }));
    // Only where the live version answers rightly does it show how it words a right answer.
    const rank = ({ target, seen }: Place): number => Number(target.subject.kind === "passing") + missRateOf(seen);
    return { habit, places: tallies.sort((a, b) => rank(b) - rank(a)) };
  });
  const repeated = suspects.filter(
    ({ habit, places }) => habit.kind === "loss" || sumOf(places.map(({ seen }) => seen)).misses > 1,
  );
  const found: (Ruling | undefined)[] = [];
  await pLimit(trial.batch).map(repeated, async ({ habit, places }, index) => {
    if (!found.some(Boolean)) found[index] = await pursue(trial, habit, places);
  });
  return found.find((ruling) => ruling?.outcome === "rejected") ?? found.find(Boolean);
}

/** `had` is how many tries raised the suspicion. They were picked for showing it, so they do not count towards it. */
type Place = { target: Target; seen: Tally; had: number };

async function pursue(trial: Trial, habit: Habit, places: Place[]): Promise<Ruling | undefined> {
  const { live, patched, rigor } = trial;
  const step = rigor.grouped ? 2 * rigor.tries.others : rigor.tries.others;
  const pursued: Place[] = [];
  let excuses = 0;
  for (const place of places) {
    const { target, seen } = place;
    const usual = tallyBy(habit, target, await live.first(target, step));
    const isUsual =
      (usual.misses > 0 && evidenceOfWorse(seen, usual) < EVIDENCE.worthPursuing) ||
      (habit.kind === "addition" && missRateOf(usual) >= OFTEN);
    if (!isUsual) {
      pursued.push(place);
      for (const scope of pursued.length > 1 ? [[place], pursued] : [[place]]) {
        const scores = await compare(scope);
        if (!scores) continue;
        const first = required(scope[0], "a turn").target;
        const { subject } = first;
        trial.statuses.set(subject.id, habit.outcome === "rejected" ? "broke" : "undecided");
        const reason = `On ${describeCase(subject)}${scope.length > 1 ? " and elsewhere" : ""} it ${habit.places.get(first)?.does}, ${scores}. ${habit.because}`;
        return { outcome: habit.outcome, reason, ...(habit.outcome === "rejected" && { killedBy: subject }) };
      }
    }
    if (usual.misses > 0 && usual.passes > 0) excuses += 1;
    if (excuses >= TURNS_TO_EXCUSE || pursued.length >= MOST.turns) break;
  }
  return undefined;

  async function compare(scope: Place[]): Promise<string | undefined> {
    for (let count = step; count <= MOST.rounds * step; count += step) {
      const tallies = await Promise.all(
        scope.map(async ({ target, had }) => ({
          mine: tallyBy(habit, target, (await patched.first(target, had + count)).slice(had)),
          theirs: tallyBy(habit, target, await live.first(target, count)),
        })),
      );
      const [mine, theirs] = [sumOf(tallies.map((each) => each.mine)), sumOf(tallies.map((each) => each.theirs))];
      // Both say it now and then. Among many such wordings, some will look more common by chance.
      if (habit.kind === "addition" && theirs.misses > 0 && mine.misses < mine.passes) break;
      const evidence = evidenceOfWorse(mine, theirs);
      if (evidence >= EVIDENCE.needed)
        return `in ${mine.misses} of ${triesOf(mine)} tries, against ${theirs.misses} of ${triesOf(theirs)} for the live version`;
      // A few tries are too few to drop what the live version has never done.
      const isOnlyMine = theirs.misses === 0 && missRateOf(mine) >= RATE_WORTH_PURSUING;
      if (evidence < EVIDENCE.worthPursuing && !isOnlyMine) break;
    }
    return undefined;
  }
}
