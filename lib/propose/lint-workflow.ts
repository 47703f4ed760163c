import { applyPatch, PatchConflictError } from "@/lib/workflow/apply-patch";
import { diffWorkflows, type FieldChange } from "@/lib/workflow/diff";
import type { Patch } from "@/lib/workflow/patch";
import type { Workflow } from "@/lib/workflow/schema";
import { workflowProblems } from "@/lib/workflow/validate";
import { changedLock } from "./locks";

/** What holds for every patch, whoever wrote it: why the workflow cannot take it, or else what it changes. */
export function lintOnWorkflow(workflow: Workflow, patch: Patch, locked: string[] = []): string | FieldChange[] {
  let patched: Workflow;
  try {
    patched = applyPatch(workflow, patch);
  } catch (error) {
    if (error instanceof PatchConflictError) return "The passage to replace is not in the prompt, word for word.";
    throw error;
  }
  const [refusal] = workflowProblems(patched);
  if (refusal) return `Dograh would refuse it: ${refusal.problem}.`;
  const changes = diffWorkflows(workflow, patched);
  if (changes.length === 0) return "It changes nothing.";
  const lock = changedLock(changes, locked);
  return lock ? `It changes a locked passage in ${lock.title}.` : changes;
}
