import { lookupsOfferedOn } from "@/lib/engine/blame/lookups";
import { handsOver } from "@/lib/engine/blame/node-role";
import type { Brief } from "@/lib/engine/propose/brief";
import type { Draft } from "@/lib/engine/propose/candidate";
import { edgeOf, edgesFrom, isEndNode, nodeName } from "@/lib/engine/workflow/graph";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";

/** Widens the condition of an edge that should have been taken, or narrows that of one that should not. */
export function changeTransition(brief: Brief): Draft[] {
  const { agent, cause, speaker, signature, occasion } = brief;
  const { workflow } = agent;
  const change = (edge: WorkflowEdge, addition: string, rationale: string): Draft => {
    const condition = `${edge.data.condition.trimEnd().replace(/(?<=[\p{L}\d])$/u, ".")} ${addition}`;
    return { patch: { operator: "change_transition", node: edge.source, edge: edge.id, condition }, rationale };
  };
  const widen = (edge: WorkflowEdge, when = occasion): Draft =>
    change(edge, `Take this at once when ${when}.`, `Sends such calls on to ${nodeName(workflow, edge.target)}.`);
  const narrow = (edge: WorkflowEdge, when = occasion): Draft =>
    change(edge, `Do not take this when ${when}.`, `Keeps such calls away from ${nodeName(workflow, edge.target)}.`);

  const incoming = workflow.edges.filter(({ source, target }) => target === speaker && source !== speaker);
  if (cause.kind === "route") {
    const taken = incoming.filter(({ source }) => source === cause.node);
    return [widen(edgeOf(workflow, cause.edge)), ...taken.map((edge) => narrow(edge))];
  }

  const onward = edgesFrom(workflow, speaker).filter(({ target }) => target !== speaker);
  const escalates = ({ target }: WorkflowEdge): boolean => handsOver(workflow, target);
  if (signature.failureType === "missed_escalation") {
    return onward.filter(escalates).map((edge) => widen(edge, "the caller asks for a person or needs urgent help"));
  }
  if (signature.failureType === "premature_escalation") {
    return [...incoming, ...onward]
      .filter(escalates)
      .map((edge) => narrow(edge, "you can answer the question yourself"));
  }
  // A call that was ended too soon has its cause in the node before the End node.
  const [ending] = incoming.filter(({ source, target }) => source === cause.node && isEndNode(workflow, target));
  if (ending) return [narrow(ending, "the caller still has a question or a request")];
  const canLookUp = ({ target }: WorkflowEdge): boolean => lookupsOfferedOn(agent, target).length > 0;
  const others = onward.filter((edge) => !canLookUp(edge) && !isEndNode(workflow, edge.target));
  return [
    ...[...onward.filter(canLookUp), ...others].map((edge) => widen(edge)),
    ...incoming.map((edge) => narrow(edge)),
    ...onward.filter(({ target }) => isEndNode(workflow, target)).map((edge) => narrow(edge)),
  ];
}
