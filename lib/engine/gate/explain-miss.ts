import type { Miss, Try } from "./evidence";
import { deeper } from "./rigor";
import type { Target } from "./sampler";
import { chanceOfWorseBy, evidenceOfWorse, type Tally, triesOf } from "./statistics";
import { describeCase, missesAt, type Ruling, reasonOf, type Trial, tallyOf } from "./trial";

/** With the rigor's share for each miss, the passes that excuse a turn. One that fails half the time seldom gets there. */
const PASSES_TO_EXCUSE = 8;
/** To compare at all; to believe that live never gets a turn right that it once did; to stop waiting for passes; in all. */
const TRIES = { fewest: 4, neverRight: 8, patience: 30, most: 200 };
/** The chance of being worse by the gap that counts as ruled out, and that is too large to call safe after the most tries. */
const DOUBT = { ruledOut: 0.03, tooLarge: 0.25 };

/**
 * After a miss on a turn that should pass, samples it until the miss is noise or a regression. Returns a ruling for
 * a regression, and for a miss that stays unexplained.
 */
export async function explainMiss(
  trial: Trial,
  target: Target,
  evidenceNeeded: number,
  isMoot: () => boolean,
): Promise<Ruling | undefined> {
  const { subject } = target;
  const { rigor } = trial;
  for (let count = trial.patched.depth(target); !isMoot(); count = deeper(rigor, count)) {
    const tries = await trial.patched.first(target, count);
    const { passes, misses } = tallyOf(tries);
    if (passes >= PASSES_TO_EXCUSE + rigor.passesPerMiss * misses) return undefined;
    const isLast = count >= TRIES.most || 4 * (passes + misses + TRIES.fewest) < count;
    // The live version is paid for only once more passes are unlikely to settle it. The replies to one request never do.
    const looksBad = misses > 1 && (passes < rigor.passesPerMiss * misses || count >= TRIES.patience);
    if (!isLast && (!looksBad || count <= rigor.round.answers)) continue;
    const liveTries = await trial.live.first(target, count);
    const { level, mine, live, evidence } = strongestCase(tries, liveTries);
    const against =
      triesOf(live) > 0
        ? `against ${live.misses} of ${triesOf(live)} for the live version`
        : "and the live version could not be judged";
    const scores = `in ${mine.misses} of ${triesOf(mine)} tries, ${against}`;
    if (evidence >= evidenceNeeded) {
      trial.statuses.set(subject.id, "broke");
      const worst = tries.filter((each) => missesAt(each, level));
      const reason = `Broke ${describeCase(subject)} ${scores}. ${reasonOf(worst, "miss")}`;
      return { outcome: "rejected", reason, killedBy: subject };
    }
    const isComparable = Math.min(triesOf(mine), triesOf(live)) >= TRIES.fewest;
    const chanceOfWorse = chanceOfWorseBy(mine, live, rigor.gap);
    const isNeverRight =
      live.passes === 0 && live.misses >= (subject.kind === "probe" ? TRIES.fewest : TRIES.neverRight);
    if (isComparable && (isNeverRight || chanceOfWorse < (isLast ? DOUBT.tooLarge : DOUBT.ruledOut))) {
      if (tallyOf(liveTries).passes === 0 && passes < misses && subject.kind !== "failing")
        trial.statuses.set(subject.id, "already_failing");
      return undefined;
    }
    if (isLast || (triesOf(live) === 0 && count >= 2 * TRIES.fewest)) {
      trial.statuses.set(subject.id, "undecided");
      return {
        outcome: "inconclusive",
        reason: `It may have broken ${describeCase(subject)}: it went wrong ${scores}.`,
      };
    }
  }
  return undefined;
}

/** Compares the versions at each kind of miss that the candidate showed, and keeps the comparison worst for it. */
function strongestCase(tries: Try[], liveTries: Try[]): { level: Miss; mine: Tally; live: Tally; evidence: number } {
  const levels = new Set(tries.flatMap((each) => (each.result === "miss" ? each.misses : [])));
  return [...levels]
    .map((level) => {
      const [mine, live] = [tallyOf(tries, level), tallyOf(liveTries, level)];
      return { level, mine, live, evidence: evidenceOfWorse(mine, live) };
    })
    .reduce((a, b) => (b.evidence > a.evidence ? b : a));
}
