import type { Call } from "@/lib/engine/calls/call";
import { pathOf } from "@/lib/engine/calls/call";
import { UNCOVERED } from "@/lib/engine/check/model/model-verdict";
import type { Fault, Verdict } from "@/lib/engine/check/verdict";
import type { NodeRule } from "@/lib/engine/workflow/node-rules";
import { appliesOn, unlisted } from "@/lib/engine/workflow/node-rules";
import type { Workflow } from "@/lib/engine/workflow/schema";
/** One that a person wrote has no node, and holds on every call. */
export type AgentRule = Omit<NodeRule, "node"> & { node?: string };

export type RuleOutcome = "held" | "broken" | "not_applicable" | "inconclusive";

/** Whether a finding is about the rule. The judge may quote the sentence that it came from, if no other rule did. */
export function breaks({ level, subject }: Fault, rule: AgentRule, all: AgentRule[]): boolean {
  if (level !== "serious" || subject === null) return false;
  if (unlisted(subject) === unlisted(rule.text)) return true;
  return subject === rule.source && all.filter(({ source }) => source === rule.source).length === 1;
}

/** The model gave no word on a turn that could be taken. Silent documents say nothing against its reading of the rules. */
const isUnread = ({ level, foundBy, span, reasoning }: Fault): boolean =>
  level === "doubt" && foundBy === "model" && !span && reasoning !== UNCOVERED;

/** `verdicts` are those of a judge model that was shown the rule. */
export function ruleOutcome(
  rule: AgentRule,
  all: AgentRule[],
  call: Call,
  verdicts: Verdict[],
  workflow: Workflow,
): RuleOutcome {
  const { node } = rule;
  if (node !== undefined && !appliesOn({ ...rule, node }, workflow, call.turns.flatMap(pathOf)))
    return "not_applicable";
  const findings = verdicts.flatMap((verdict) => verdict.findings);
  if (findings.some((finding) => breaks(finding, rule, all))) return "broken";
  return verdicts.length === 0 || findings.some(isUnread) ? "inconclusive" : "held";
}
