import type { Patch } from "@/lib/workflow/patch";

/** The text that a patch writes into the workflow. */
export function wordsOf(patch: Patch): string {
  if (patch.operator === "rewrite_instruction") return patch.after;
  return patch.operator === "change_transition" ? patch.condition : patch.text;
}

export function withWords(patch: Patch, text: string): Patch {
  if (patch.operator === "rewrite_instruction") return { ...patch, after: text };
  return patch.operator === "change_transition" ? { ...patch, condition: text } : { ...patch, text };
}
