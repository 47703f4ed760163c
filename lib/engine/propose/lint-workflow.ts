import { applyPatch, PatchConflictError } from "@/lib/engine/workflow/apply-patch";
import { diffWorkflows, type FieldChange } from "@/lib/engine/workflow/diff";
import type { Patch } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { workflowProblems } from "@/lib/engine/workflow/validate";

/** A passage that was copied from a page has lost its line endings, so all white space counts alike. */
export function asPassage(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function timesIn(text: string, passage: string): number {
  return asPassage(text).split(passage).length - 1;
}

/** The first field in which a locked passage no longer stands whole. */
export function changedLock(changes: FieldChange[], locked: string[]): FieldChange | undefined {
  return changes.find(({ before, after }) => locked.some((text) => timesIn(after, text) < timesIn(before, text)));
}

/** What holds for every patch, whoever wrote it: why the workflow cannot take it, or else what it changes. */
export function lintOnWorkflow(workflow: Workflow, patch: Patch, locked: string[] = []): string | FieldChange[] {
  let patched: Workflow;
  try {
    patched = applyPatch(workflow, patch);
  } catch (error) {
    if (error instanceof PatchConflictError) return error.message;
    throw error;
  }
  const [refusal] = workflowProblems(patched);
  if (refusal) return `Dograh would refuse it: ${refusal.problem}.`;
  const changes = diffWorkflows(workflow, patched);
  if (changes.length === 0) return "It changes nothing.";
  const lock = changedLock(changes, locked);
  return lock ? `It changes a locked passage in “${lock.title}”.` : changes;
}
