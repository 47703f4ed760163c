import type { FieldChange } from "@/lib/engine/workflow/diff";
import { type DiffPart, foldedWordDiff } from "@/lib/engine/workflow/word-diff";
import { colors, indented, plain } from "./terminal";

export function formatChange({ title, field, before, after }: FieldChange): string {
  const words = foldedWordDiff(before, after).map(formatPart).join("");
  return `${colors.cyan(plain(`${title} · ${field}`))}\n${indented(words, 2)}`;
}

// The brackets are git's, and carry the meaning where there is no colour.
function formatPart({ kind, text }: DiffPart): string {
  const [, lead = "", words = ""] = /^(\n*)(.*)$/s.exec(plain(text)) ?? [];
  if (kind === "added") return lead + colors.green(`{+${words}+}`);
  if (kind === "removed") return lead + colors.red(`[-${words}-]`);
  return colors.dim(kind === "folded" ? " […] " : lead + words);
}
