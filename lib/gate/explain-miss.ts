import { isAtLeast } from "./assess";
import type { Miss, Try } from "./evidence";
import type { Target } from "./sampler";
import { evidenceOfWorse, type Tally, triesOf } from "./statistics";
import { describeCase, type Ruling, reasonOf, type Trial, tallyOf } from "./trial";

const MOST_TRIES = 30;
const FEWEST_TO_EXCUSE = 3;
/** Evidence that is too weak to reject on and too strong to call safe. */
const SUSPICIOUS_EVIDENCE = 10;

/**
 * After a miss on a turn that should pass, samples it until the miss is noise or a regression. Returns a ruling for
 * a regression, and for a miss that stays unexplained.
 */
export async function explainMiss(
  trial: Trial,
  target: Target,
  tried: number,
  evidenceNeeded: number,
): Promise<Ruling | undefined> {
  const { subject } = target;
  for (let count = tried; ; count++) {
    const tries = await trial.patched.first(target, count);
    const patched = tallyOf(tries);
    if (isNoise(patched)) return undefined;
    // One miss proves nothing, so the live version is only paid for after a second.
    if (patched.misses < 2 && count < MOST_TRIES) continue;

    const liveTries = await trial.live.first(target, count);
    const { level, mine, live, evidence } = strongestCase(tries, liveTries);
    const scores = `in ${mine.misses} of ${triesOf(mine)} tries, against ${live.misses} of ${triesOf(live)} live`;
    if (evidence >= evidenceNeeded) {
      trial.statuses.set(subject.id, "broke");
      const why = reasonOf(
        tries.filter((each) => each.result === "miss" && isAtLeast(each.miss, level)),
        "miss",
      );
      return { outcome: "rejected", reason: `Broke ${describeCase(subject)} ${scores}. ${why}`, killedBy: subject };
    }
    const isComparable = Math.min(triesOf(mine), triesOf(live)) >= (count < MOST_TRIES ? FEWEST_TO_EXCUSE : count / 2);
    const missesAsOften = live.misses * triesOf(mine) >= mine.misses * triesOf(live);
    if (isComparable && (missesAsOften || (count >= MOST_TRIES && evidence < SUSPICIOUS_EVIDENCE))) {
      if (tallyOf(liveTries).passes === 0 && patched.passes <= patched.misses) {
        trial.statuses.set(subject.id, "already_failing");
      }
      return undefined;
    }
    if (count >= MOST_TRIES) {
      trial.statuses.set(subject.id, "undecided");
      return { outcome: "inconclusive", reason: `It may have broken ${describeCase(subject)}: it missed ${scores}.` };
    }
  }
}

/** A turn that fails half the time would seldom go on to pass this often. */
function isNoise({ passes, misses }: Tally): boolean {
  return passes >= 5 + 3 * (misses - 1);
}

/** Compares the versions at each severity that the candidate showed, and keeps the comparison worst for it. */
function strongestCase(tries: Try[], liveTries: Try[]): { level: Miss; mine: Tally; live: Tally; evidence: number } {
  const levels = new Set(tries.flatMap((each) => (each.result === "miss" ? [each.miss] : [])));
  return [...levels]
    .map((level) => {
      const [mine, live] = [tallyOf(tries, level), tallyOf(liveTries, level)];
      return { level, mine, live, evidence: evidenceOfWorse(mine, live) };
    })
    .reduce((a, b) => (b.evidence > a.evidence ? b : a));
}
