import type { Fault } from "@/lib/engine/check/verdict";
import type { NodeRule } from "@/lib/engine/workflow/node-rules";
/** Whether a finding is about the rule. The judge may quote the sentence that it came from, if no other rule did. */
export function breaks({ level, subject }: Fault, rule: Pick<NodeRule, "text" | "source">, all: NodeRule[]): boolean {
  if (level !== "serious" || subject === null) return false;
  const isItsOwnSource = all.filter(({ source }) => source === rule.source).length === 1;
  return subject === rule.text || (isItsOwnSource && subject === rule.source);
}
