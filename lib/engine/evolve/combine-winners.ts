import type { Failure } from "@/lib/engine/blame/failure";
import { type History, runGate } from "@/lib/engine/gate/run-gate";
import type { GateEffects } from "@/lib/engine/gate/sampler";
import { PatchConflictError } from "@/lib/engine/workflow/apply-patch";
import type { Patch } from "@/lib/engine/workflow/patch";
import { asReplayed } from "./repair-failure";

export type Winner = { failure: Failure; patch: Patch };

export type Combination = { kept: Winner[]; leftOut: (Winner & { reason: string })[] };

/** Each winner was only proven alone. One joins those before it once the gate has passed them together. */
export async function combineWinners(history: History, winners: Winner[], effects: GateEffects): Promise<Combination> {
  const combination: Combination = { kept: [], leftOut: [] };
  for (const winner of winners) {
    const together = [...combination.kept, winner];
    const reason = together.length > 1 ? await objectionTo(together, history, effects) : null;
    if (reason) combination.leftOut.push({ ...winner, reason });
    else combination.kept.push(winner);
  }
  return combination;
}

async function objectionTo(winners: Winner[], history: History, effects: GateEffects): Promise<string | null> {
  try {
    const candidate = winners.reduce((workflow, { patch }) => asReplayed(workflow, patch), history.live.workflow);
    const failures = winners.map(({ failure }) => failure);
    const [decision] = await runGate({ ...history, candidates: [candidate], failures, mustFix: "all" }, effects);
    return decision?.outcome === "survived" ? null : `Together with the other patches: ${decision?.reason}`;
  } catch (error) {
    if (error instanceof PatchConflictError) return "It edits the same text as another patch.";
    throw error;
  }
}
