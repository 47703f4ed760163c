import type { Call, FunctionCall } from "@/lib/engine/calls/call";
import { finalNodeOf, functionCallsOf, pathOf, toolCallsOf } from "@/lib/engine/calls/call";
import { TIMED_OUT_RESULT } from "@/lib/engine/calls/results";
import { hasFailed } from "@/lib/engine/check/tool-results";
import type { Condition } from "@/lib/engine/workflow/conditions";
import { isToolNamed, nodesNamed } from "@/lib/engine/workflow/conditions";
import { nodesExtracting } from "@/lib/engine/workflow/extraction";
import { startNodeOf } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
/** Whether a call meets a condition. Null where it cannot be told. */
export type Answer = boolean | null;

export const hasSucceeded = (made: FunctionCall): boolean => made.result !== TIMED_OUT_RESULT && !hasFailed(made);

/** Extraction writes these for a detail that it did not find. */
const NO_VALUE = /^(?:|null|none|false|no|n\/?a|unknown|not (?:provided|given|available|specified|mentioned))$/i;

export const isFilled = (value: unknown): boolean => !NO_VALUE.test(String(value ?? "").trim());

function reached({ turns }: Call, ids: string[], workflow?: Workflow): Answer {
  if (workflow && ids.includes(startNodeOf(workflow).id)) return true;
  // A turn after a guessed one begins on a guessed node, and only where it ends is known.
  const known = turns.flatMap((turn, at) =>
    turn.routeGuessed ? [] : turns[at - 1]?.routeGuessed ? finalNodeOf(turn) : pathOf(turn),
  );
  return known.some((id) => ids.includes(id)) || (turns.some(({ routeGuessed }) => routeGuessed) ? null : false);
}

function wasExtracted(call: Call, variable: string, workflow?: Workflow): Answer {
  if (call.extracted)
    return Object.entries(call.extracted).some(
      ([name, value]) => name.toLowerCase() === variable.toLowerCase() && isFilled(value),
    );
  const nodes = workflow && nodesExtracting(workflow, variable).map(({ id }) => id);
  return nodes && reached(call, nodes, workflow) === false ? false : null;
}

function shows(call: Call, condition: Exclude<Condition, { question: string }>, workflow?: Workflow): Answer {
  const { turns } = call;
  if ("variable" in condition) return wasExtracted(call, condition.variable, workflow);
  if ("tool" in condition && call.wordsOnly) return null;
  if ("tool" in condition)
    return turns.flatMap(toolCallsOf).some((made) => isToolNamed(made.name, condition.tool) && hasSucceeded(made));
  if ("node" in condition)
    return reached(
      call,
      workflow ? nodesNamed(workflow, condition.node).map(({ id }) => id) : [condition.node],
      workflow,
    );
  return edgesTakenIn(call).has(condition.edge) || (turns.some(({ routeGuessed }) => routeGuessed) ? null : false);
}

/** The ids of the edges that the call is known to have taken. */
export function edgesTakenIn({ turns }: Pick<Call, "turns">): Set<string> {
  const known = turns.filter(({ routeGuessed }, at) => !routeGuessed && !turns[at - 1]?.routeGuessed);
  return new Set(known.flatMap(functionCallsOf).flatMap(({ transition }) => transition?.edge ?? []));
}

/** `answers` holds a model's word on the questions. An outage, or another agent's part of the call, may hide a yes. */
export function meets(call: Call, condition: Condition, workflow?: Workflow, answers?: Map<string, Answer>): Answer {
  const answer =
    "question" in condition ? (answers?.get(condition.question) ?? null) : shows(call, condition, workflow);
  const isCutShort =
    call.handedOver !== undefined || call.turns.some(({ hadOutage, reply }) => hadOutage && reply === "");
  return answer === false && isCutShort ? null : answer;
}

export const questionsIn = (conditions: Condition[]): string[] => [
  ...new Set(conditions.flatMap((each) => ("question" in each ? each.question : []))),
];
