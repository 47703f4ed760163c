import type { FieldChange } from "@/lib/workflow/diff";
import type { Workflow } from "@/lib/workflow/schema";
import { placeholdersIn } from "@/lib/workflow/template";

const listed = (texts: string[]): string => new Intl.ListFormat("en").format(new Set(texts));

/** What a person should know before their text is saved: it loses a variable, or brings one that may be mistyped. */
export function variableWarning(workflow: Workflow, changes: FieldChange[], old: string, text: string): string | null {
  const missingFrom = (kept: string, from: string): string[] =>
    placeholdersIn(from).filter((variable) => !placeholdersIn(kept).includes(variable));
  const lost = [...missingFrom(text, old), ...changes.flatMap(({ before, after }) => missingFrom(after, before))];
  const known = [old, ...workflow.nodes.flatMap(({ data }) => [data.prompt, data.greeting])].join("\n");
  const added = missingFrom(known, text);
  const warnings = [
    lost.length > 0 && `This drops ${listed(lost)}.`,
    added.length > 0 && `No prompt uses ${listed(added)}. Dograh leaves a variable empty when a call does not have it.`,
  ];
  return warnings.filter(Boolean).join(" ") || null;
}
