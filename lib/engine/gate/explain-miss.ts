import type { Miss, Try } from "./evidence";
import type { Target } from "./sampler";
import { evidenceOfWorse, type Tally, triesOf } from "./statistics";
import { describeCase, missesAt, type Ruling, reasonOf, type Trial, tallyOf } from "./trial";

/** This share of the evidence needed is too weak to reject on, and too strong to call safe. */
const SUSPICIOUS_SHARE = 0.1;
/** With this much evidence after the usual most tries, sampling goes on for up to `EXTENSION` times as many. */
const WORTH_PURSUING = 3;
const EXTENSION = 3;

/**
 * After a miss on a turn that should pass, samples it until the miss is noise or a regression. Returns a ruling for
 * a regression, and for a miss that stays unexplained.
 */
export async function explainMiss(
  trial: Trial,
  target: Target,
  tried: number,
  evidenceNeeded: number,
  isMoot: () => boolean,
): Promise<Ruling | undefined> {
  const { subject } = target;
  const { passesPerMiss, comparison } = trial.rigor;
  for (let count = tried; !isMoot(); count++) {
    const tries = await trial.patched.first(target, count);
    const { passes, misses } = tallyOf(tries);
    // A turn that fails half the time would seldom pass this often.
    if (passes >= passesPerMiss.first + passesPerMiss.further * (misses - 1)) return undefined;
    const isLong = count >= comparison.most;
    // One miss proves nothing, so the live version is only paid for after a second.
    if (misses < 2 && !isLong) continue;

    const liveTries = await trial.live.first(target, count);
    const { level, mine, live, evidence } = strongestCase(tries, liveTries);
    const against =
      triesOf(live) > 0 ? `against ${live.misses} of ${triesOf(live)} live` : "and live could not be judged";
    const scores = `in ${mine.misses} of ${triesOf(mine)} tries, ${against}`;
    if (evidence >= evidenceNeeded) {
      trial.statuses.set(subject.id, "broke");
      const worst = tries.filter((each) => missesAt(each, level));
      const reason = `Broke ${describeCase(subject)} ${scores}. ${reasonOf(worst, "miss")}`;
      return { outcome: "rejected", reason, killedBy: subject };
    }
    const isLast = count >= EXTENSION * comparison.most;
    const tolerated = isLast ? SUSPICIOUS_SHARE * evidenceNeeded : WORTH_PURSUING;
    const isComparable = Math.min(triesOf(mine), triesOf(live)) >= (isLong ? count / 2 : comparison.fewest);
    const missesAsOften = live.misses * triesOf(mine) >= mine.misses * triesOf(live);
    if (isComparable && (missesAsOften || (isLong && evidence < tolerated))) {
      if (tallyOf(liveTries).passes === 0 && passes === 0 && subject.kind !== "failing")
        trial.statuses.set(subject.id, "already_failing");
      return undefined;
    }
    if (isLast || (triesOf(live) === 0 && count >= 2 * comparison.fewest)) {
      trial.statuses.set(subject.id, "undecided");
      return { outcome: "inconclusive", reason: `It may have broken ${describeCase(subject)}: it missed ${scores}.` };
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
