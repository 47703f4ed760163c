import { textAt } from "@/lib/engine/workflow/apply-patch";
import type { Edit, Patch } from "@/lib/engine/workflow/patch";
import { additionOf, editsOf, replacedBy, wordsOf } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { FixText } from "./brief";
/** What one promoted patch wrote in a node's prompts, as it reads now. `isOwn` unless it rewords a designer's sentence. */
export type Trace = FixText & { patch: Patch; words: number; isOwn: boolean };

export const countWords = (text: string): number => text.match(/\S+/g)?.length ?? 0;

/** Follows each patch's words, oldest patch first, through those that amended them, to what the workflow still holds. */
export function traceFixes(patches: Patch[], workflow: Workflow): Trace[] {
  const traces: (Trace & { edit: Edit })[] = [];
  for (const patch of patches) {
    for (const edit of editsOf(patch)) {
      if ("edge" in edit) continue;
      const [before, after] = [replacedBy(edit), wordsOf(edit)];
      const addition = "text" in edit && before ? null : additionOf(edit);
      const amended = traces.filter(({ node, text }) => !addition && node === edit.node && text.includes(before));
      for (const trace of amended) trace.text = trace.text.replace(before, () => after);
      const isOwn =
        addition !== null || "text" in edit || (amended.length > 0 && amended.every((trace) => trace.isOwn));
      const words = countWords(after) - countWords(before);
      traces.push({ patch, edit, node: edit.node, text: amended[0]?.text ?? addition ?? after, words, isOwn });
    }
  }
  return traces.filter(({ edit, text }) => textAt(workflow, edit).includes(text)).map(({ edit: _, ...trace }) => trace);
}

/** The passages that a later patch may amend. */
export function earlierFixes(patches: Patch[], workflow: Workflow): FixText[] {
  const own = traceFixes(patches, workflow).filter(({ isOwn }) => isOwn);
  return [...new Map(own.map(({ node, text }) => [`${node} ${text}`, { node, text }])).values()];
}
