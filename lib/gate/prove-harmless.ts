import type { Try } from "./evidence";
import { explainMiss } from "./explain-miss";
import type { Sampler, Target } from "./sampler";
import {
  chanceOfRateAbove,
  chanceOfWorseBy,
  evidenceOfWorse,
  missRateOf,
  sumOf,
  type Tally,
  triesOf,
} from "./statistics";
import { counted, type Ruling, reasonOf, type Trial, tallyOf } from "./trial";

const FEWEST_ROUNDS = 2;
const MARGIN = 0.1;
const CERTAINTY = 0.95;
const REGRESSION_EVIDENCE = 100;
const MOST_UNREADABLE_SHARE = 0.1;
const MOST_ROUNDS = 4;
/** With few turns, more rounds are needed to reach this many tries before giving up. */
const MOST_TRIES = 300;

/** How many rounds each turn has had. */
type Rounds = Map<Target, number>;

/** Replays the touched turns in rounds, until no turn is broken and an error rate well above live's is ruled out. */
export async function proveHarmless(trial: Trial, targets: Target[]): Promise<Ruling> {
  const rounds: Rounds = new Map();
  // The more turns are looked at, the more often one of them looks broken by chance.
  const evidenceNeeded = REGRESSION_EVIDENCE * Math.max(1, targets.length / 50);
  let doubt: Ruling | undefined;

  for (let round = 1; ; round++) {
    const open = targets.filter((target) => isOpen(trial, target));
    for (let done = 0; done < open.length; done += trial.batch) {
      const batch = open.slice(done, done + trial.batch);
      const made = await Promise.all(batch.map((target) => trial.patched.first(target, round)));
      for (const target of batch) rounds.set(target, round);
      await trial.progress("replaying", done + batch.length, open.length);

      const missed = batch.filter((_, index) => made[index]?.at(-1)?.result === "miss");
      if (missed.length === 0) continue;
      const worse = await worseOverall(trial, rounds);
      if (worse) return worse;
      const rulings = await Promise.all(missed.map((target) => explainMiss(trial, target, round, evidenceNeeded)));
      const broke = rulings.find((ruling) => ruling?.outcome === "rejected");
      if (broke) return broke;
      doubt ??= rulings.find(Boolean);
    }
    if (round < FEWEST_ROUNDS) continue;
    const ruling = doubt ?? (await ruleOnPool(trial, targets, rounds, round));
    if (ruling) return ruling;
  }
}

/** A turn that the live version never passes either says nothing about the patch. */
function isOpen({ statuses }: Trial, { subject }: Target): boolean {
  return !statuses.has(subject.id);
}

// Only the rounds count here. The extra tries that followed a miss would overweight the noisy turns.
async function pool(trial: Trial, sampler: Sampler, rounds: Rounds): Promise<Try[][]> {
  const open = [...rounds].filter(([target]) => isOpen(trial, target));
  return Promise.all(open.map(([target, count]) => sampler.first(target, count)));
}

async function worseOverall(trial: Trial, rounds: Rounds): Promise<Ruling | undefined> {
  const tries = (await pool(trial, trial.patched, rounds)).flat();
  const patched = tallyOf(tries);
  if (patched.misses < 4 || chanceOfRateAbove(patched, MARGIN) < CERTAINTY) return undefined;
  const live = tallyOf((await pool(trial, trial.live, rounds)).flat());
  if (evidenceOfWorse(patched, live) < REGRESSION_EVIDENCE) return undefined;
  const missesOf = ({ subject }: Target): number => tallyOf(trial.patched.seen(subject)).misses;
  const passesLive = ({ subject }: Target): boolean => tallyOf(trial.live.seen(subject)).misses === 0;
  const broken = [...rounds.keys()].filter((target) => missesOf(target) > 0 && passesLive(target));
  for (const { subject } of broken) trial.statuses.set(subject.id, "broke");
  const [worst] = broken.sort((a, b) => missesOf(b) - missesOf(a));
  const why = reasonOf(worst ? trial.patched.seen(worst.subject) : tries, "miss");
  return { outcome: "rejected", reason: `Worse overall: ${compared(patched, live)}. ${why}`, killedBy: worst?.subject };
}

function compared(patched: Tally, live: Tally): string {
  return `it missed in ${patched.misses} of ${triesOf(patched)} tries, against ${live.misses} of ${triesOf(live)} live`;
}

async function ruleOnPool(trial: Trial, targets: Target[], rounds: Rounds, round: number): Promise<Ruling | undefined> {
  const series = await pool(trial, trial.patched, rounds);
  if (series.length === 0) {
    return {
      outcome: "inconclusive",
      reason: "No turn that it touches passes on the live version, so harm would not show.",
    };
  }
  const unreadable = series.filter((tries) => triesOf(tallyOf(tries)) === 0);
  if (unreadable.length > MOST_UNREADABLE_SHARE * targets.length) {
    if (round < MOST_ROUNDS && unreadable.length < series.length) return undefined;
    const share = `${unreadable.length} of ${counted(targets.length, "turn")}`;
    const why = reasonOf(unreadable.flat(), "inconclusive");
    return { outcome: "inconclusive", reason: `${share} that it touches could not be replayed and judged. ${why}` };
  }

  const patched = sumOf(series.map((tries) => tallyOf(tries)));
  const survived: Ruling = { outcome: "survived", reason: "", tally: patched };
  // The live version cannot do better than no misses at all, so a clean record needs no comparison.
  if (chanceOfRateAbove(patched, MARGIN) < 1 - CERTAINTY) return survived;
  const isLast = round >= MOST_ROUNDS && series.flat().length >= MOST_TRIES;
  if (missRateOf(patched) < MARGIN / 2 && !isLast) return undefined;

  const live = tallyOf((await pool(trial, trial.live, rounds)).flat());
  const liveIsKnown = triesOf(live) >= triesOf(patched) / 2;
  if (liveIsKnown && chanceOfWorseBy(patched, live, MARGIN) < 1 - CERTAINTY) return survived;
  if (!isLast) return undefined;
  return { outcome: "inconclusive", reason: `It could not be shown to be no worse: ${compared(patched, live)}.` };
}
