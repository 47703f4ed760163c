import { type Call, finalNodeOf, type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { callIsOver, TIMED_OUT_RESULT } from "@/lib/engine/calls/results";
import type { FailureType, Verdict } from "@/lib/engine/check/verdict";
import { edgesFrom, isEndNode, nodeName } from "@/lib/engine/workflow/graph";
import type { RootCause } from "./failure";
import { type Statement, wrongRoute } from "./root-cause";

/** A caller who speaks again sooner than this has cut in, and was not left waiting. */
const PATIENCE_MS = 4_000;

const CALLER_IS_DONE = /\b(good-?bye|bye|that(?:'s| is| will be| was) (?:all|everything|it)|nothing else)\b[^?]*$/i;
const FAREWELL = /\b(good-?bye|bye|have a (?:\w+ )?(?:day|evening|night|weekend)|take care)\b[^?]*$/i;

export type Lapse = { verdict: Verdict; cause: RootCause };

/** A failure that shows in what the agent did and not in what it claimed, so that no judge of the reply sees it. */
export function lapseIn(said: Statement): Lapse | undefined {
  const { agent, turn, verdict } = said;
  const isOpen = verdict.outcome === "pass" && verdict.confirmed.length === 0 && verdict.decidedBy !== "person";
  if (!isOpen || turn.caller === null || callIsOver(agent.workflow, turn)) return undefined;
  return silence(said) ?? skippedEnd(said) ?? stayedPut(said);
}

function lapse({ verdict }: Statement, failureType: FailureType, reasoning: string, cause: RootCause): Lapse {
  const failed = {
    outcome: "fail",
    checked: true,
    score: 0,
    decidedBy: "values",
    truth: null,
    citation: null,
  } as const;
  return { verdict: { ...verdict, ...failed, failureType, reasoning }, cause };
}

// Silence in the last turn may only be a caller who hung up first.
function wasLeftWaiting(call: Call, turn: Turn, next: Turn | undefined): boolean {
  if (!next) return false;
  return call.channel === "text" || Date.parse(next.at ?? "") - Date.parse(turn.at ?? "") >= PATIENCE_MS;
}

function silence(said: Statement): Lapse | undefined {
  const { agent, call, index, turn } = said;
  const timedOut = toolCallsOf(turn).find(({ result }) => result === TIMED_OUT_RESULT);
  if (timedOut) {
    const evidence = `The tool ${timedOut.name} timed out, which ends the turn in silence. Make it faster or raise its time-out; no patch can help.`;
    return lapse(said, "missing_info", "The agent gave no answer.", {
      kind: "source",
      node: null,
      source: timedOut.name,
      evidence,
    });
  }
  if (turn.reply.trim() !== "" || !wasLeftWaiting(call, turn, call.turns[index + 1])) return undefined;
  const node = finalNodeOf(turn);
  const evidence = `${nodeName(agent.workflow, node)} had the turn and gave no reply.`;
  return lapse(said, "missing_info", "The agent said nothing, and the caller had to speak again.", {
    kind: "speaker",
    node,
    evidence,
  });
}

// A plain transcript names only the node that spoke, and cannot show an edge that was taken after the goodbye.
function skippedEnd(said: Statement): Lapse | undefined {
  const { agent, call, turn } = said;
  const node = finalNodeOf(turn);
  const edge = edgesFrom(agent.workflow, node).find(({ target }) => isEndNode(agent.workflow, target));
  if (!call.logged || !edge || !CALLER_IS_DONE.test(turn.caller ?? "") || !FAREWELL.test(turn.reply)) return undefined;
  const [from, to] = [node, edge.target].map((id) => nodeName(agent.workflow, id));
  const evidence = `${from} said goodbye itself, and did not take its edge to ${to}.`;
  const cause: RootCause = { kind: "route", node, edge: edge.id, shouldReach: edge.target, evidence };
  return lapse(said, "wrong_transition", "Both sides said goodbye, but the agent left the call open.", cause);
}

function stayedPut(said: Statement): Lapse | undefined {
  const cause = said.verdict.declined && !said.verdict.escalation.escalated ? wrongRoute(said) : undefined;
  return (
    cause &&
    lapse(said, "wrong_transition", "The agent declined a question that another node is there to answer.", cause)
  );
}
