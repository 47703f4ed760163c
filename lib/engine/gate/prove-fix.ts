import type { Try } from "./evidence";
import { markFailingTurn } from "./guard-failing";
import { MOST_MISSES } from "./rigor";
import type { Target } from "./sampler";
import { chanceOfRateAbove, evidenceOfWorse, missRateOf, type Tally, triesOf } from "./statistics";
import { firstOfEach, missesAt, type Ruling, reasonOf, type Trial, tallyOf } from "./trial";

const REPRODUCE_TRIES = 12;
const FIX_TRIES = 40;
const FEWEST_TRIES = 3;
const FIX_EVIDENCE = 20;

/** The live version must fail again, and the candidate must be right and clearly better on the same turns. */
export async function proveFix(trial: Trial, targets: Target[]): Promise<Ruling> {
  const unreproduced = await reproduce(trial, targets);
  if (unreproduced) return unreproduced;

  for (let rounds = Math.ceil(FEWEST_TRIES / targets.length); ; rounds++) {
    const tries = await firstOfEach(trial.patched, targets, rounds);
    const patched = tallyOf(tries);
    await trial.progress("fixing", tries.length, FIX_TRIES);
    const score = `${patched.passes} of ${triesOf(patched)} tries`;

    if (triesOf(patched) >= FEWEST_TRIES && chanceOfRateAbove(patched, MOST_MISSES) > 0.99) {
      for (const target of targets) markFailingTurn(trial, target);
      const missesOf = ({ subject }: Target): number => tallyOf(trial.patched.seen(subject)).misses;
      const [stillWrong] = targets.toSorted((a, b) => missesOf(b) - missesOf(a));
      const reason = `Does not fix it: right in ${score}. ${reasonOf(tries, "miss")}`;
      return { outcome: "rejected", reason, killedBy: stillWrong?.subject };
    }
    if (triesOf(patched) > FEWEST_TRIES && missRateOf(patched) <= MOST_MISSES) {
      const live = tallyOf(await firstOfEach(trial.live, targets, rounds));
      if (evidenceOfWorse(live, patched) >= FIX_EVIDENCE) {
        for (const target of targets) markFailingTurn(trial, target);
        const reason = `Fixes it in ${score}, against ${live.passes} of ${triesOf(live)} for the live version.`;
        return { outcome: "survived", reason, tally: patched };
      }
    }
    if (tries.length >= FIX_TRIES || isMostlyUnreadable(tries, patched)) {
      for (const { subject } of targets) trial.statuses.set(subject.id, triesOf(patched) > 0 ? "undecided" : "error");
      const reason = isMostlyUnreadable(tries, patched)
        ? `The failing turn could not be replayed and judged. ${reasonOf(tries, "inconclusive")}`
        : `Right in ${score}, which does not show that it fixes the failure.`;
      return { outcome: "inconclusive", reason };
    }
  }
}

function isMostlyUnreadable(tries: Try[], tally: Tally): boolean {
  return tries.length >= 2 * FEWEST_TRIES && triesOf(tally) < tries.length / 4;
}

async function reproduce(trial: Trial, targets: Target[]): Promise<Ruling | undefined> {
  for (let rounds = 1; ; rounds++) {
    const tries = await firstOfEach(trial.live, targets, rounds);
    await trial.progress("reproducing", tries.length, REPRODUCE_TRIES);
    if (tries.some((each, index) => failsAgain(each, targets[Math.floor(index / rounds)]))) return undefined;
    const tally = tallyOf(tries);
    if (isMostlyUnreadable(tries, tally)) {
      const reason = `The live version could not be replayed and judged. ${reasonOf(tries, "inconclusive")}`;
      return { outcome: "inconclusive", reason };
    }
    if (triesOf(tally) >= REPRODUCE_TRIES) {
      const otherwise =
        tally.misses > 0 ? ` In ${tally.misses} it missed in another way. ${reasonOf(tries, "miss")}` : "";
      const reason = `The failure did not come back in ${triesOf(tally)} tries of the live version, so no fix can be shown.${otherwise}`;
      return { outcome: "inconclusive", reason, unreproduced: "untested" };
    }
  }
}

function failsAgain(made: Try, target: Target | undefined): boolean {
  return missesAt(made, "wrong") || (target?.subject.recorded.reply.trim() === "" && missesAt(made, "silent"));
}
