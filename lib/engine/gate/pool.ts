import type { Try } from "./evidence";
import type { Sampler, Target } from "./sampler";
import { chanceOfRateAbove, chanceOfWorseBy, evidenceOfWorse, missRateOf, type Tally, triesOf } from "./statistics";
import { describeCase, type Ruling, reasonOf, type Trial, tallyOf } from "./trial";

const WORSE_EVIDENCE = 100;
const FEWEST_MISSES = 4;
/** The chance of an error rate beyond the margin that counts as ruled out. */
const DOUBT = 0.05;
/** Tries to spend before giving up, in units of one over the margin squared: 600 at a margin of 10 points. */
const PATIENCE = 6;

/**
 * The rounds of a group of turns, taken together. A patch can make every turn a little worse and no single turn
 * clearly so. The extra tries that followed a miss are left out, since they would overweight the noisy turns.
 */
export class Pool {
  constructor(
    private readonly trial: Trial,
    private readonly members: Target[],
    /** How many tries each turn has had in its rounds. */
    private readonly rounds: Map<Target, number>,
  ) {}

  /** A turn that the live version never passes either, or that no judge can read, says nothing about the patch. */
  readable(): Target[] {
    const { statuses, patched } = this.trial;
    return this.members.filter(
      ({ subject }) => !statuses.has(subject.id) && triesOf(tallyOf(patched.seen(subject))) > 0,
    );
  }

  async tally(sampler: Sampler = this.trial.patched): Promise<Tally> {
    return tallyOf(await this.tries(sampler));
  }

  async findWorse(): Promise<Ruling | undefined> {
    const { live, patched, rigor, statuses } = this.trial;
    const tries = await this.tries(patched);
    const mine = tallyOf(tries);
    if (mine.misses < FEWEST_MISSES || chanceOfRateAbove(mine, rigor.margin) < 1 - DOUBT) return undefined;
    const theirs = await this.tally(live);
    if (evidenceOfWorse(mine, theirs) < WORSE_EVIDENCE) return undefined;

    const missesOf = (sampler: Sampler, { subject }: Target): number => tallyOf(sampler.seen(subject)).misses;
    const broken = this.readable().filter((target) => missesOf(patched, target) > 0 && missesOf(live, target) === 0);
    for (const { subject } of broken) statuses.set(subject.id, "broke");
    const [worst] = broken.sort((a, b) => missesOf(patched, b) - missesOf(patched, a));
    const why = reasonOf(worst ? patched.seen(worst.subject) : tries, "miss");
    return {
      outcome: "rejected",
      reason: `Worse overall: ${compared(mine, theirs)}${worst ? `, as on ${describeCase(worst.subject)}` : ""}. ${why}`,
      killedBy: worst?.subject,
    };
  }

  /** `cleared` once an error rate beyond the margin is ruled out, and `open` while another round may settle it. */
  async standing(): Promise<"cleared" | "open" | Ruling> {
    const { margin } = this.trial.rigor;
    const tries = await this.tries(this.trial.patched);
    const mine = tallyOf(tries);
    // The live version cannot do better than no misses at all, so a clean record needs no comparison.
    if (tries.length === 0 || chanceOfRateAbove(mine, margin) < DOUBT) return "cleared";
    const isLast = tries.length >= PATIENCE / margin ** 2;
    if (missRateOf(mine) < margin / 2 && !isLast) return "open";

    const theirs = await this.tally(this.trial.live);
    if (triesOf(theirs) >= triesOf(mine) / 2 && chanceOfWorseBy(mine, theirs, margin) < DOUBT) return "cleared";
    const reason = `It could not be shown to be no worse: ${compared(mine, theirs)}.`;
    return (await this.findWorse()) ?? (isLast ? { outcome: "inconclusive", reason } : "open");
  }

  private async tries(sampler: Sampler): Promise<Try[]> {
    const series = this.readable().map((target) => sampler.first(target, this.rounds.get(target) ?? 0));
    return (await Promise.all(series)).flat();
  }
}

function compared(mine: Tally, live: Tally): string {
  return `it went wrong in ${mine.misses} of ${triesOf(mine)} tries, against ${live.misses} of ${triesOf(live)} for the live version`;
}
