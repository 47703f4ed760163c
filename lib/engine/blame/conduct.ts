import { capitalized } from "@/lib/base/wording";
import { finalNodeOf, functionCallsOf, pathOf } from "@/lib/engine/calls/call";
import { callIsOver, TIMED_OUT_RESULT } from "@/lib/engine/calls/results";
import { endsInHandOver } from "@/lib/engine/check/declining";
import { untakenEnd } from "@/lib/engine/check/plain/presence";
import type { FailureType } from "@/lib/engine/check/verdict";
import { nodesExtracting, variablesOf } from "@/lib/engine/workflow/extraction";
import { edgesFrom, isEndNode, theNode } from "@/lib/engine/workflow/graph";
import type { RootCause } from "./failure";
import { handsOver } from "./node-role";
import type { Statement } from "./statement";
import { unmetCondition } from "./unmet-condition";

/** Faults of leaving too soon, as against faults in what the End node then says. */
const LEFT_TOO_SOON: (FailureType | null)[] = [
  "gave_up",
  "missing_info",
  "skipped_step",
  "wrong_transition",
  "premature_escalation",
  "missed_escalation",
];

/** The cause of a fault in what the agent did, as against what it claimed. */
export function conductCause(said: Statement): RootCause | undefined {
  return (
    wrongExtraction(said) ??
    unmetCondition(said) ??
    toolAtFault(said) ??
    endedTooSoon(said) ??
    skippedEnd(said) ??
    keptTheCall(said) ??
    silence(said)
  );
}

function wrongExtraction({ agent: { workflow }, call, verdict }: Statement): RootCause | undefined {
  if (verdict.failureType !== "wrong_extraction") return undefined;
  const extracting = verdict.subject
    ? nodesExtracting(workflow, verdict.subject)
    : workflow.nodes.filter((node) => variablesOf(node).length > 0);
  // Of several that extract it, the last one has the last word.
  const node =
    call.turns.flatMap(pathOf).findLast((id) => extracting.some((each) => each.id === id)) ?? extracting[0]?.id;
  if (!node) return undefined;
  return {
    kind: "speaker",
    node,
    evidence: `The extraction of ${theNode(workflow, node)} wrote ${verdict.subject ?? "it"}.`,
  };
}

function toolAtFault({ agent, turn, speaker, verdict }: Statement): RootCause | undefined {
  const made = functionCallsOf(turn)[verdict.findings[0]?.toolCall ?? -1];
  if (!made || made.transition || verdict.truth !== null) return undefined;
  if (made.result === TIMED_OUT_RESULT && verdict.failureType === "missing_info") {
    const evidence = `The tool ${made.name} timed out, which ends the turn in silence. Make it faster or raise its time-out; no patch can help.`;
    return { kind: "source", node: null, source: made.name, evidence };
  }
  if (verdict.failureType === "ungrounded_fabrication") return undefined;
  return {
    kind: "speaker",
    node: speaker,
    evidence: capitalized(`${theNode(agent.workflow, speaker)} called ${made.name}.`),
  };
}

function endedTooSoon({ agent: { workflow }, turn, verdict }: Statement): RootCause | undefined {
  const end = finalNodeOf(turn);
  const node = turn.steps.findLast((step) => step.calls.some(({ transition }) => transition?.to === end))?.node;
  const isAboutLeaving =
    LEFT_TOO_SOON.includes(verdict.failureType) || (verdict.failureType === "broke_rule" && !verdict.wrongSpan);
  if (!node || !isEndNode(workflow, end) || !isAboutLeaving) return undefined;
  const [from, to] = [node, end].map((id) => theNode(workflow, id));
  const did = endsInHandOver(workflow, end) ? "handed the call over" : "ended the call";
  return { kind: "speaker", node, evidence: capitalized(`${from} took its edge to ${to}, which ${did}.`) };
}

function skippedEnd({ agent: { workflow }, call, index, verdict }: Statement): RootCause | undefined {
  const edge = verdict.failureType === "wrong_transition" ? untakenEnd(call, index, workflow) : undefined;
  if (!edge) return undefined;
  const [from, to] = [edge.source, edge.target].map((id) => theNode(workflow, id));
  const evidence = capitalized(`${from} said goodbye itself, and did not take its edge to ${to}.`);
  return { kind: "route", node: edge.source, edge: edge.id, shouldReach: edge.target, evidence };
}

function keptTheCall({ agent: { workflow }, turn, speaker, verdict }: Statement): RootCause | undefined {
  if (verdict.failureType !== "missed_escalation" || turn.routeGuessed) return undefined;
  // The node that heard the caller may have sent them on to one with no way to a person.
  const [edge, another] =
    [...new Set([speaker, turn.node])]
      .map((id) => edgesFrom(workflow, id).filter(({ target }) => target !== id && handsOver(workflow, target)))
      .find((edges) => edges.length > 0) ?? [];
  if (!edge || another) return undefined;
  const [from, to] = [edge.source, edge.target].map((id) => theNode(workflow, id));
  const evidence = capitalized(`${from} has an edge to ${to}, and did not take it.`);
  return { kind: "route", node: edge.source, edge: edge.id, shouldReach: edge.target, evidence };
}

function silence({ agent: { workflow }, turn }: Statement): RootCause | undefined {
  if (turn.reply.trim() !== "" || callIsOver(workflow, turn)) return undefined;
  const node = finalNodeOf(turn);
  return { kind: "speaker", node, evidence: capitalized(`${theNode(workflow, node)} had the turn and gave no reply.`) };
}
