import { capitalized } from "@/lib/base/wording";
import type { Brief } from "@/lib/engine/propose/brief";
import { isAboutAnAnswer, WANTS_A_PERSON } from "@/lib/engine/propose/brief";
import type { Draft } from "@/lib/engine/propose/candidate";
import { inTurns } from "@/lib/engine/propose/in-turns";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { theNode } from "@/lib/engine/workflow/graph";
import { requirementsFor } from "./requirements";
export function addToolRequirement(brief: Brief): Draft[] {
  const { agent, speaker } = brief;
  const node = theNode(agent.workflow, speaker);
  const forms = requirementsFor(brief).map(({ name, ...attached }) => {
    const attaches = Object.values(attached).flat().length > 0;
    const rationale = attaches
      ? `${capitalized(node)} lacks ${name === LOOKUP_FUNCTION ? "the lookup" : name}. This attaches it and requires its use.`
      : `Makes ${node} call ${name} before it answers.`;
    return wordingsFor(brief, name).map(
      (text): Draft => ({ patch: { operator: "add_tool_requirement", node: speaker, text, ...attached }, rationale }),
    );
  });
  return inTurns(forms);
}

function wordingsFor(brief: Brief, name: string): string[] {
  const { signature, thing, topic, rule } = brief;
  if (isAboutAnAnswer(brief))
    return [
      `Before you state ${thing}, call ${name} and answer only from what it returns. If it has no answer, say so.`,
      `For every question about ${topic}, your first step is to call ${name}, even if you think that you know the answer.`,
    ];
  if (rule) return [rule.includes(name) ? rule : `${rule} Call ${name} for that, and wait for its answer.`];
  if (signature.failureType === "unconfirmed_action")
    return [`Call ${name} before you say that it is done, and say so only if it answers with success.`];
  if (signature.failureType === "missed_escalation") return [`When ${WANTS_A_PERSON}, call ${name} at once.`];
  if (signature.failureType === "gave_up")
    return [`Before you tell the caller that something cannot be done, call ${name} to check.`];
  return [`When you say that you will check something, call ${name} in the same turn.`];
}
