import pLimit from "p-limit";
import { explainMiss } from "./explain-miss";
import type { Target } from "./sampler";
import { type Ruling, type Trial, tallyOf } from "./trial";

const WORSE_EVIDENCE = 100;

/** A turn that failed may go on being wrong, but must not newly go silent, loop, hang up or act. */
export async function guardFailing(trial: Trial, targets: Target[]): Promise<Ruling | undefined> {
  const rulings = await pLimit(trial.batch).map(targets, async (target) => {
    const tries = await trial.patched.first(target, Math.max(trial.patched.depth(target), trial.rigor.tries.others));
    markFailingTurn(trial, target);
    const isWorse = tries.some(
      (made) => made.result === "miss" && made.misses.some((miss) => miss !== "wrong" && miss !== "no_answer"),
    );
    return isWorse ? explainMiss(trial, target, WORSE_EVIDENCE, () => false) : undefined;
  });
  return rulings.find((ruling) => ruling?.outcome === "rejected") ?? rulings.find(Boolean);
}

export function markFailingTurn({ patched, statuses }: Trial, { subject }: Target): void {
  const { passes, misses } = tallyOf(patched.seen(subject));
  if (passes + misses === 0) statuses.set(subject.id, "error");
  else statuses.set(subject.id, passes > 2 * misses ? "fixed" : "still_wrong");
}
