import pLimit from "p-limit";
import { toolCallsOf } from "@/lib/engine/calls/call";
import type { Case } from "./cases";
import { explainMiss } from "./explain-miss";
import { lackOfEvidence } from "./lack-of-evidence";
import { Pool } from "./pool";
import { remarksIn } from "./remarks";
import type { Rigor } from "./rigor";
import type { Target } from "./sampler";
import { triesOf } from "./statistics";
import { type Ruling, type Trial, tallyOf } from "./trial";

const REGRESSION_EVIDENCE = 100;

/** Small talk and a goodbye have little to lose, and no caller has asked a new question. */
export function depthOf({ kind, verdict, recorded }: Case): keyof Rigor["tries"] {
  const hasSubstance = verdict.checked || toolCallsOf(recorded).length > 0 || remarksIn(recorded.reply).length > 0;
  return kind === "fixed" || (kind === "passing" && hasSubstance) ? "answers" : "others";
}

/** Replays the touched turns in rounds, until no turn is broken and an error rate well above live's is ruled out. */
export async function proveHarmless(trial: Trial, targets: Target[]): Promise<Ruling> {
  const { patched, rigor, statuses } = trial;
  const depths = new Map(targets.map((target) => [target, depthOf(target.subject)]));
  const had = new Map<Target, number>();
  const pools = groupsOf(targets).map((members) => new Pool(trial, members, had));
  // The more turns are looked at, the more often one of them looks broken by chance.
  const evidenceNeeded = REGRESSION_EVIDENCE * Math.max(1, targets.filter(isAnswer).length / 10);
  const rulings: Ruling[] = [];
  const rejection = (): Ruling | undefined => rulings.find(({ outcome }) => outcome === "rejected");

  async function replayRound(target: Target): Promise<Ruling | undefined> {
    const before = had.get(target) ?? 0;
    const tries = await patched.first(target, before + rigor.round[depths.get(target) ?? "answers"]);
    had.set(target, tries.length);
    const misses = tries.slice(before).filter((made) => made.result === "miss");
    if (misses.length === 0) return undefined;
    if (misses.every(({ isExpected }) => isExpected) && target.subject.kind === "passing") {
      statuses.set(target.subject.id, "failure_back");
      return undefined;
    }
    for (const pool of pools) {
      const worse = await pool.findWorse();
      if (worse) return worse;
    }
    return explainMiss(trial, target, evidenceNeeded, () => rejection() !== undefined);
  }

  /** A try that gave no result is made again, within reason. */
  function isOwed(target: Target): boolean {
    const [tried, due] = [had.get(target) ?? 0, rigor.tries[depths.get(target) ?? "answers"]];
    const results = triesOf(tallyOf(patched.seen(target.subject)));
    return tried < due || (results < due && tried < (results > 0 ? 3 : 2) * due);
  }

  for (let due = targets; ; ) {
    let done = 0;
    await pLimit(trial.batch).map(due, async (target) => {
      if (rejection()) return;
      const ruling = await replayRound(target);
      if (ruling) rulings.push(ruling);
      await trial.progress("replaying", ++done, due.length);
    });
    const rejected = rejection();
    if (rejected) return rejected;
    due = targets.filter((target) => !statuses.has(target.subject.id) && isOwed(target));
    if (due.length > 0) continue;
    const doubt = rulings[0] ?? (await lackOfEvidence(trial, targets));
    if (doubt) return doubt;
    for (const pool of pools) {
      const standing = due.length > 0 ? "cleared" : await pool.standing();
      if (standing === "open") due = pool.readable();
      else if (standing !== "cleared") return standing;
    }
    if (due.length === 0)
      return { outcome: "survived", reason: "", tally: await new Pool(trial, targets, had).tally() };
  }
}

function isAnswer({ subject }: Target): boolean {
  return subject.kind !== "passing" || subject.verdict.checked;
}

/**
 * Each group has to be no worse by itself. Goodbyes and hand-offs rarely miss, and the patch is expected to gain on
 * new questions, so either would hide a rise in wrong answers on past turns.
 */
function groupsOf(targets: Target[]): Target[][] {
  const past = targets.filter(({ subject }) => subject.kind !== "probe");
  const answers = (past.some(isAnswer) ? past : targets).filter(isAnswer);
  return past.every(isAnswer) ? [answers] : [answers, past];
}
