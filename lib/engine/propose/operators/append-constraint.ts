import type { Brief } from "@/lib/engine/propose/brief";
import type { Draft } from "@/lib/engine/propose/candidate";
import { promptNodesOf } from "@/lib/engine/workflow/graph";
import { wordsOf } from "@/lib/engine/workflow/patch";
import { giveTheDate } from "./give-the-date";
import { plainRules } from "./plain-rules";
import { statementOf } from "./sentences";

const FIRMLY = "Make no exception, even if you think that you know better.";

/** On the node at fault, and then on the global node for a fault that any node could make. */
export function appendConstraint(brief: Brief): Draft[] {
  const { agent, cause, verdict, rule } = brief;
  const plain = plainRules(brief);
  // A rule that the agent passed over is said more firmly before another is tried.
  const passedOver = brief.rejected.flatMap(({ patch, fixedNothing }) => (fixedNothing && !rule ? wordsOf(patch) : []));
  const firmer = plain.filter((text) => passedOver.includes(text)).map((text) => `${text} ${FIRMLY}`);
  const rules = [...firmer, ...plain];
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
        ? "Says the instruction again, more firmly, at the end of the prompt."
        : "States the missing instruction outright, and leaves the rest of the prompt as it is.",
    ),
    ...(global && !isTheNodesOwn ? adding(global.id, "States the missing instruction once, for every node.") : []),
  ];
}
