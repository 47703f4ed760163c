import type { Try } from "./evidence";
import { markFailingTurn } from "./guard-failing";
import { deeper, MOST_MISSES } from "./rigor";
import type { Target } from "./sampler";
import { chanceOfRateAbove, chanceOfTwiceAsBad, evidenceOfWorse, missRateOf, type Tally, triesOf } from "./statistics";
import { firstOfEach, missesAt, type Ruling, reasonOf, type Trial, tallyOf } from "./trial";

/** A failure of one call in twenty hardly ever stays away for this many tries. */
const REPRODUCE_TRIES = 120;
/** A patch that is nearly always right may need many tries to show that live is not. One that often misses needs few. */
const MOST_TRIES = { whileRight: 1_500, whileMissing: 80 };
const FEWEST_TRIES = { toReject: 3, toKeep: 8 };
const FIX_EVIDENCE = 100;
const SURE = 0.99;

/** The live version must fail again, and the candidate must be right and clearly better on the same turns. */
export async function proveFix(trial: Trial, targets: Target[]): Promise<Ruling> {
  const unreproduced = await reproduce(trial, targets);
  if (unreproduced) return unreproduced;
  const { rigor } = trial;
  for (let each = rigor.round.answers, rounds = 1; ; each = deeper(rigor, each, targets.length), rounds++) {
    const tries = await firstOfEach(trial.patched, targets, each);
    const patched = tallyOf(tries);
    await trial.progress("fixing", tries.length, Math.max(tries.length, MOST_TRIES.whileMissing));
    const score = `${patched.passes} of ${triesOf(patched)} tries`;
    // The replies to one request share the server's state, and settle nothing alone.
    const isSpread = rounds * targets.length > 1;
    const isRight = missRateOf(patched) <= MOST_MISSES;
    if (isSpread && triesOf(patched) >= FEWEST_TRIES.toReject && chanceOfRateAbove(patched, MOST_MISSES) > SURE)
      return (await findSilence(trial, targets, tries)) ?? unfixed(trial, targets, `right in ${score}`, tries);
    if (isSpread && triesOf(patched) >= FEWEST_TRIES.toKeep && isRight) {
      const live = tallyOf((await firstOfEach(trial.live, targets, each)).filter((made) => !isMute(made, targets)));
      const against = `${score}, against ${live.passes} of ${triesOf(live)} for the live version`;
      if (evidenceOfWorse(live, patched) >= FIX_EVIDENCE && missRateOf(live) >= 2 * missRateOf(patched)) {
        for (const target of targets) markFailingTurn(trial, target);
        return { outcome: "survived", reason: `Fixes it in ${against}.`, tally: patched };
      }
      if (chanceOfTwiceAsBad(live, patched) < 1 - SURE) return unfixed(trial, targets, `right in ${against}`, tries);
    }
    if (tries.length >= MOST_TRIES[isRight ? "whileRight" : "whileMissing"] || isMostlyUnreadable(tries, patched)) {
      for (const { subject } of targets) trial.statuses.set(subject.id, triesOf(patched) > 0 ? "undecided" : "error");
      const reason = isMostlyUnreadable(tries, patched)
        ? `The turn with the wrong answer could not be replayed and judged. ${reasonOf(tries, "inconclusive")}`
        : `Right in ${score}, which does not show that it fixes the failure.`;
      return { outcome: "inconclusive", reason };
    }
  }
}

function unfixed(trial: Trial, targets: Target[], score: string, tries: Try[]): Ruling {
  for (const { subject } of targets) trial.statuses.set(subject.id, "still_wrong");
  const missesOf = ({ subject }: Target): number => tallyOf(trial.patched.seen(subject)).misses;
  for (const target of targets.filter((each) => missesOf(each) === 0)) markFailingTurn(trial, target);
  const [stillWrong] = targets.toSorted((a, b) => missesOf(b) - missesOf(a));
  const reason = `Does not fix it: ${score}. ${reasonOf(tries, "miss")}`;
  return { outcome: "rejected", reason, killedBy: stillWrong?.subject };
}

/** Silence is the failure only where the recording shows it. Elsewhere it says more of the model than of the version. */
function isMute(made: Try, targets: Target[]): boolean {
  return missesAt(made, "silent") && targets.every(({ subject }) => subject.recorded.reply.trim() !== "");
}

/** A model that has begun to give empty replies gives them on the live version too. */
async function findSilence({ live }: Trial, targets: Target[], tries: Try[]): Promise<Ruling | undefined> {
  const [target] = targets;
  if (!target || !tries.some((made) => isMute(made, targets))) return undefined;
  const fresh = (await live.first(target, live.depth(target) + FEWEST_TRIES.toReject)).slice(-FEWEST_TRIES.toReject);
  const reason = "The model gives empty replies, on the live version too.";
  return fresh.every((made) => isMute(made, targets)) ? { outcome: "inconclusive", reason } : undefined;
}

function isMostlyUnreadable(tries: Try[], tally: Tally): boolean {
  return tries.length > FEWEST_TRIES.toKeep && triesOf(tally) < tries.length / 4;
}

async function reproduce(trial: Trial, targets: Target[]): Promise<Ruling | undefined> {
  const { rigor } = trial;
  for (let each = rigor.round.answers; ; each = deeper(rigor, each, targets.length)) {
    const tries = await firstOfEach(trial.live, targets, each);
    await trial.progress("reproducing", Math.min(tries.length, REPRODUCE_TRIES), REPRODUCE_TRIES);
    if (tries.some((made, index) => failsAgain(made, targets[Math.floor(index / each)]))) return undefined;
    const spoken = tries.filter((made) => !isMute(made, targets));
    const tally = tallyOf(spoken);
    if (isMostlyUnreadable(tries, tally)) {
      const why = reasonOf(tries, "inconclusive") || "The model gives empty replies.";
      return { outcome: "inconclusive", reason: `The live version could not be replayed and judged. ${why}` };
    }
    if (triesOf(tally) >= REPRODUCE_TRIES) {
      const otherwise =
        tally.misses > 0 ? ` In ${tally.misses} of them it went wrong in another way. ${reasonOf(spoken, "miss")}` : "";
      const reason = `The failure did not come back in ${triesOf(tally)} tries of the live version, so replay cannot show that a patch helps.${otherwise}`;
      return { outcome: "inconclusive", reason, unreproduced: "untested" };
    }
  }
}

function failsAgain(made: Try, target: Target | undefined): boolean {
  return (
    missesAt(made, "wrong") ||
    missesAt(made, "lost_goal") ||
    (target?.subject.recorded.reply.trim() === "" && missesAt(made, "silent"))
  );
}
