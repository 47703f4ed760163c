import { groupedBy } from "@/lib/base/grouped-by";
import { lookupsOfferedOn, nodeLacks } from "@/lib/engine/blame/lookups";
import { handsOver } from "@/lib/engine/blame/node-role";
import { functionCallsOf } from "@/lib/engine/calls/call";
import { namesTheDeed } from "@/lib/engine/check/plain/claimed-actions";
import { asOrder } from "@/lib/engine/propose/as-order";
import type { Brief } from "@/lib/engine/propose/brief";
import { isAboutAnAnswer, WANTS_A_PERSON } from "@/lib/engine/propose/brief";
import type { Draft } from "@/lib/engine/propose/candidate";
import { inTurns } from "@/lib/engine/propose/in-turns";
import { mentionsOf } from "@/lib/engine/values/mentions";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { edgeOf, edgesFrom, isEndNode, nodeOf } from "@/lib/engine/workflow/graph";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import { toolsOn } from "@/lib/engine/workflow/tools";
import { bestFit, topicWords } from "@/lib/engine/workflow/topic-fit";
import { copyRoute, narrow, widen } from "./routes";
import { shareIn } from "./sentences";
/** Opens the way that the call should have gone, or closes the one that it went. Most failures have neither. */
export function changeTransition(brief: Brief): Draft[] {
  const { agent, cause, speaker, signature, occasion } = brief;
  const { workflow } = agent;
  if (cause.kind === "prompt" || signature.failureType === "wrong_extraction") return [];
  const taken = edgesTaken(brief).filter(({ source, target }) => source === cause.node || target === speaker);
  const closing = (edges: WorkflowEdge[], when: string): Draft[] => edges.map((edge) => narrow(workflow, edge, when));

  if (cause.kind === "route") {
    const wrongWay = taken.filter(({ id, source }) => source === cause.node && id !== cause.edge);
    return inTurns([widen(workflow, edgeOf(workflow, cause.edge), occasion), closing(wrongWay, occasion)]);
  }
  const escalates = ({ target }: WorkflowEdge): boolean => handsOver(workflow, target);
  if (signature.failureType === "missed_escalation") return opening(brief, workflow.edges.filter(escalates));
  if (signature.failureType === "premature_escalation")
    return closing(taken.filter(escalates), "you can help the caller yourself, and they have not asked for a person");
  // A call that was ended too soon has its cause in the node before the End node.
  const ending = taken.filter(({ source, target }) => source === cause.node && isEndNode(workflow, target));
  const isUnfinished = signature.failureType === "skipped_step";
  const unasked = signature.failureType === "wrong_transition" ? taken.filter((edge) => !ending.includes(edge)) : [];
  return [
    ...closing(
      ending,
      isUnfinished ? "a step of your instructions is not done" : "the caller still has a question or a request",
    ),
    ...opening(brief, waysToHelp(brief)),
    ...closing(unasked, "the caller has not asked for it"),
  ];
}

/** In the failing turn, or else on the way into the node that spoke. */
function edgesTaken({ agent: { workflow }, speaker, instances: [first] }: Brief): WorkflowEdge[] {
  const moves = (first?.call.turns.slice(0, first.turn + 1) ?? []).map((turn) =>
    functionCallsOf(turn).flatMap(({ transition }) => transition ?? []),
  );
  const ids = [...(moves.at(-1) ?? []), moves.flat().findLast(({ to }) => to === speaker)].map((move) => move?.edge);
  return workflow.edges.filter(({ id, source, target }) => ids.includes(id) && source !== target);
}

/** Of these edges, widens the node's own, and copies those that lead where it has no route. */
function opening({ agent: { workflow }, cause, occasion }: Brief, ways: WorkflowEdge[]): Draft[] {
  const own = edgesFrom(workflow, cause.node);
  const onward = ways.filter(({ target }) => target !== cause.node && !isEndNode(workflow, cause.node));
  const missing = onward
    .filter(({ target }) => !own.some((edge) => edge.target === target))
    .sort((a, b) => shareIn(b.data.condition, occasion) - shareIn(a.data.condition, occasion));
  const models = [...groupedBy(missing, ({ target }) => target).values()].flatMap((edges) => edges.slice(0, 1));
  // Another node's way to a person may be for something much narrower.
  const condition = occasion === WANTS_A_PERSON ? asOrder(occasion) : undefined;
  return [
    ...inTurns(onward.filter((edge) => own.includes(edge)).map((edge) => widen(workflow, edge, occasion))),
    ...models.map((edge) => copyRoute(workflow, cause.node, edge, condition)),
  ];
}

/** The edges into the one node that is there for what the caller wanted, and has the means that the speaker lacks. */
function waysToHelp(brief: Brief): WorkflowEdge[] {
  const { agent, speaker, signature, verdict, instances } = brief;
  const { workflow } = agent;
  const able = (id: string): boolean => {
    if (signature.failureType === "unconfirmed_action")
      return toolsOn(nodeOf(workflow, id), agent.tools).some(({ name }) =>
        namesTheDeed(name, verdict.wrongSpan?.text ?? ""),
      );
    if (isAboutAnAnswer(brief)) return holdsTheAnswer(brief, id);
    return id !== speaker && (signature.failureType === "wrong_transition" || signature.failureType === "gave_up");
  };
  if (able(speaker)) return [];
  const ways = workflow.edges.filter(({ target }) => !isEndNode(workflow, target) && able(target));
  const asked = instances.slice(0, 1).map(({ call, turn }) => call.turns[turn]?.caller ?? "");
  const best = bestFit(workflow, ways, topicWords(asked.join()), speaker);
  const isTheOnlyWay = signature.failureType === "unconfirmed_action";
  const chosen = best && (best.isBetter || isTheOnlyWay) ? best.edge.target : undefined;
  const own = edgesFrom(workflow, speaker).map(({ target }) => target);
  // Widening takes an occasion, which only a question about a fact supplies.
  return ways.filter(({ target }) => target === chosen && (isAboutAnAnswer(brief) || !own.includes(target)));
}

function holdsTheAnswer({ agent, verdict: { citation, truth } }: Brief, id: string): boolean {
  const lookups = lookupsOfferedOn(agent, id);
  if (truth && mentionsOf(truth, nodeOf(agent.workflow, id).data.prompt ?? "").length > 0) return true;
  if (citation?.source === "tool") return lookups.includes(citation.name);
  return lookups.includes(LOOKUP_FUNCTION) && nodeLacks(agent, id, citation?.name ?? "") !== true;
}
