import { textAt } from "@/lib/engine/workflow/apply-patch";
import type { Edit, Patch } from "@/lib/engine/workflow/patch";
import { additionOf, editsOf, replacedBy, wordsOf } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { FixText } from "./brief";
/** What one promoted patch wrote in a prompt or a condition, as it reads now. `isOwn` unless it rewords a designer's sentence. */
export type Trace = FixText & { patch: Patch; edit: Edit; words: number; isOwn: boolean; isAmended?: true };

export const countWords = (text: string): number => text.match(/\S+/g)?.length ?? 0;

/** Follows each patch's words, oldest patch first, through those that amended them, to what the workflow still holds. */
export function traceFixes(patches: Patch[], workflow: Workflow): Trace[] {
  const traces: Trace[] = [];
  for (const patch of patches) {
    for (const edit of editsOf(patch)) {
      const [before, after] = [replacedBy(edit), wordsOf(edit)];
      const addition = "text" in edit && before ? null : additionOf(edit);
      const isHere = (trace: Trace): boolean => placeOf(trace.edit) === placeOf(edit);
      const amended = addition
        ? []
        : traces.filter((trace) => isHere(trace) && (trace.text.includes(before) || before.includes(trace.text)));
      for (const trace of amended) {
        trace.text = trace.text.includes(before) ? trace.text.replace(before, () => after) : after;
        trace.isAmended = true;
      }
      const isOwn =
        addition !== null || "text" in edit || (amended.length > 0 && amended.every((trace) => trace.isOwn));
      const words = countWords(after) - countWords(before);
      traces.push({ patch, edit, node: edit.node, text: amended[0]?.text ?? addition ?? after, words, isOwn });
    }
  }
  return traces.filter(({ edit, text }) => textAt(workflow, edit).includes(text));
}

const placeOf = (edit: Edit): string => ("edge" in edit ? `edge ${edit.edge}` : `node ${edit.node}`);

/** The passages that a later patch may amend. */
export function earlierFixes(patches: Patch[], workflow: Workflow): FixText[] {
  const own = traceFixes(patches, workflow).filter(({ isOwn, edit }) => isOwn && !("edge" in edit));
  return [...new Map(own.map(({ node, text }) => [`${node} ${text}`, { node, text }])).values()];
}
