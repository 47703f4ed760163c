import type { Brief } from "@/lib/engine/propose/brief";
import type { Draft } from "@/lib/engine/propose/candidate";
import { promptNodesOf } from "@/lib/engine/workflow/graph";
import { giveTheDate } from "./give-the-date";
import { plainRules } from "./plain-rules";
import { statementOf } from "./sentences";
/** On the node at fault, and then on the global node for a fault that any node could make. */
export function appendConstraint(brief: Brief): Draft[] {
  const { agent, cause, verdict, rule } = brief;
  const rules = plainRules(brief);
  const adding = (node: string, rationale: string): Draft[] =>
    rules.map((text) => ({ patch: { operator: "append_constraint", node, text }, rationale }));
  const [global] = promptNodesOf(agent.workflow, cause.node).filter(({ id }) => id !== cause.node);
  const isTheNodesOwn =
    cause.kind !== "speaker" || verdict.subject !== null || brief.signature.failureType === "missed_escalation";
  return [
    ...giveTheDate(brief),
    ...adding(
      cause.node,
      rule && statementOf(brief, rule)
        ? "Says the rule again, more firmly, at the end of the prompt."
        : "States the missing rule outright, and leaves the rest of the prompt as it is.",
    ),
    ...(global && !isTheNodesOwn ? adding(global.id, "States the missing rule once, for every node.") : []),
  ];
}
