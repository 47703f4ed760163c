import type { Agent } from "@/lib/engine/replay/agent";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Case } from "./cases";
import { Difference } from "./touched";
import type { Ruling, Trial } from "./trial";
import { turnsIn } from "./trial";
/**
 * Which of several patches had a part in their failing together: those whose own failure was not shown fixed, and
 * those that change a turn which went wrong. `parts` has the workflow after each in turn.
 */
export function patchesAtFault(live: Agent, parts: Workflow[], ruling: Ruling, trial: Trial, cases: Case[]): number[] {
  const { killedBy, unfixed = [] } = ruling;
  const turns = killedBy ? [killedBy] : cases.filter(({ id }) => trial.statuses.get(id) === "undecided");
  return parts.flatMap((workflow, position) => {
    const difference = new Difference(
      { ...live, workflow: parts[position - 1] ?? live.workflow },
      { ...live, workflow },
    );
    const changes = (subject: Case): boolean =>
      (subject.purpose !== "scenario" && difference.windowOf(subject) !== null) ||
      difference.reaches(trial.patched.seen(subject).flatMap(turnsIn));
    return unfixed.includes(position) || turns.some(changes) ? position : [];
  });
}
