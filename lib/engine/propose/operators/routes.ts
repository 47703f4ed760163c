import { capitalized } from "@/lib/base/wording";
import { asSentence } from "@/lib/engine/propose/as-order";
import type { Draft } from "@/lib/engine/propose/candidate";
import { theNode } from "@/lib/engine/workflow/graph";
import type { Route } from "@/lib/engine/workflow/patch";
import type { Workflow, WorkflowEdge } from "@/lib/engine/workflow/schema";
import { shareIn } from "./sentences";
/** How the sentences begin that Regraft adds to a condition. */
export const ROUTE_SENTENCE = /(?:Do not take this|Take this at once)\b[^\n]*?\.(?=\s|$)/g;

export function withCondition({ id, source, data }: WorkflowEdge, condition: string): Route {
  return { node: source, edge: id, condition, was: data.condition };
}

export function newEdge(workflow: Workflow, source: string, target: string, label: string, condition: string): Route {
  let edge = `${source}-${target}`;
  while (workflow.edges.some(({ id }) => id === edge)) edge += "-2";
  return { node: source, edge, condition, adds: { target, label } };
}

function extended(edge: WorkflowEdge, addition: string, rationale: string): Draft {
  const route = withCondition(edge, `${asSentence(edge.data.condition)} ${addition}`);
  return { patch: { operator: "change_transition", ...route }, rationale };
}

/** A condition that lacks the occasion gets it. One that has it was passed over, and is made more pressing. */
export function widen(workflow: Workflow, edge: WorkflowEdge, occasion: string): Draft[] {
  const rationale = `Sends such calls on to ${theNode(workflow, edge.target)}.`;
  const pressing = extended(edge, "Take this at once, before you answer anything yourself.", rationale);
  if (shareIn(edge.data.condition.replace(ROUTE_SENTENCE, ""), occasion) === 1) return [pressing];
  return [extended(edge, `Take this at once when ${occasion}.`, rationale), pressing];
}

export function narrow(workflow: Workflow, edge: WorkflowEdge, occasion: string): Draft {
  const rationale = `Keeps such calls away from ${theNode(workflow, edge.target)}.`;
  return extended(edge, `Do not take this when ${occasion}.`, rationale);
}

/** Gives `source` the route that `model` gives another node. */
export function copyRoute(
  workflow: Workflow,
  source: string,
  model: WorkflowEdge,
  condition = model.data.condition,
): Draft {
  const route = newEdge(workflow, source, model.target, model.data.label, condition);
  const [from, to, other] = [source, model.target, model.source].map((id) => theNode(workflow, id));
  const rationale = capitalized(`${from} has no route to ${to}. This adds one, like that of ${other}.`);
  return { patch: { operator: "change_transition", ...route }, rationale };
}
