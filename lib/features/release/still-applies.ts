import { asReplayed } from "@/lib/engine/evolve/repair-failure";
import { PatchConflictError } from "@/lib/engine/workflow/apply-patch";
import { diffWorkflows } from "@/lib/engine/workflow/diff";
import type { Patch } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { placesOf } from "./holds-patch";

const has = ({ nodes, edges }: Workflow, place: string): boolean => [...nodes, ...edges].some(({ id }) => id === place);

/** Null where the passage that it replaces is not there. */
export function patchedOrNull(workflow: Workflow, patch: Patch): Workflow | null {
  try {
    return asReplayed(workflow, patch);
  } catch (error) {
    if (error instanceof PatchConflictError) return null;
    throw error;
  }
}

/** Why a patch that was written for one workflow cannot go into another, or null. */
export function whyItNoLongerApplies(patch: Patch, writtenFor: Workflow, workflow: Workflow): string | null {
  if ([patch.node, ...placesOf(patch)].some((place) => has(writtenFor, place) && !has(workflow, place)))
    return "It no longer applies: a node or a route that it edits is gone.";
  const patched = patchedOrNull(workflow, patch);
  const changes = patched ? diffWorkflows(workflow, patched) : [];
  if (patched && changes.length === 0) return "What it writes is there already.";
  // A condition is replaced whole, so somebody's later wording would go unseen.
  const reworded = diffWorkflows(writtenFor, workflow).filter(({ field }) => field === "Condition");
  const overwrites = changes.some(({ id, field }) => reworded.some((each) => each.id === id && each.field === field));
  return !patched || overwrites ? "It no longer applies: the text that it edits has been changed." : null;
}
