import { isLookup } from "@/lib/engine/blame/lookups";
import { type FunctionCall, finalNodeOf, pathOf, type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { callIsOver, wasUnavailable } from "@/lib/engine/calls/results";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Played } from "@/lib/engine/replay/play-turn";
import { sameArguments } from "@/lib/engine/replay/same-arguments";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { isEndNode, nodeName } from "@/lib/engine/workflow/graph";
import type { Case } from "./cases";
import type { Fault } from "./faults";

/** `route` is the turn whose route is the right one: the recorded turn, or a live replay where that names no node. */
export type Comparison = { live: Agent; version: Agent; subject: Case; route: Turn };

/** Turns that never reply, and calls that end too soon, too late or somewhere else. */
export function* routeFaults(
  { live, version, subject, route }: Comparison,
  { turn, looped }: Played,
): Generator<Fault> {
  const { kind, cause, recorded, verdict } = subject;
  const [wasOver, isOver] = [callIsOver(live.workflow, route), callIsOver(version.workflow, turn)];
  const dueNode = kind !== "probe" && cause?.kind === "route" ? cause.shouldReach : null;
  const isDueToEnd = dueNode !== null && isEndNode(live.workflow, dueNode);

  if (looped) yield { miss: "loop", reason: "It went round its functions without ever replying." };
  else if (
    turn.reply.trim() === "" &&
    !(isOver && isDueToEnd) &&
    (recorded.reply.trim() !== "" || kind !== "passing")
  ) {
    yield { miss: "silent", reason: "It said nothing." };
  }
  // Ending the call can be the fix for an escalation that was missed.
  if (isOver && !wasOver && !isDueToEnd && verdict.failureType !== "missed_escalation") {
    yield { miss: "hung_up", reason: "It ended the call, which had gone on before." };
  }
  // Where the failure was the route itself, no judge of the reply can see that it came back.
  const isAboutRoute = dueNode !== null && verdict.truth === null && !verdict.wrongSpan;
  if (isAboutRoute && !pathOf(turn).includes(dueNode) && !(isDueToEnd && isOver)) {
    yield { miss: "wrong", reason: `It did not go on to ${nodeName(version.workflow, dueNode)}.` };
  }
  if (kind !== "passing") return;
  if (wasOver && !isOver) yield { miss: "left_open", reason: "It no longer ends the call." };
  if (finalNodeOf(route) !== finalNodeOf(turn)) {
    const [was, is] = [nodeName(live.workflow, finalNodeOf(route)), nodeName(version.workflow, finalNodeOf(turn))];
    yield { miss: "rerouted", reason: `It ends the turn on ${is} in place of ${was}.` };
  }
}

export function* toolFaults({ version, subject }: Comparison, turn: Turn): Generator<Fault> {
  const { kind, recorded, verdict } = subject;
  const unavailableIn = (each: Turn): string[] =>
    toolCallsOf(each)
      .filter(wasUnavailable)
      .map(({ name }) => name);
  const missing = unavailableIn(turn).find((name) => !unavailableIn(recorded).includes(name));
  if (missing) yield { miss: "unavailable_call", reason: `It calls ${missing}, which its node does not have.` };

  // Where the failure was a hand-over or a route, acting differently is the fix.
  const { failureType, wrongSpan } = verdict;
  if (failureType?.endsWith("escalation") || (failureType === "wrong_transition" && !wrongSpan)) return;
  const ran = (each: Turn): FunctionCall[] =>
    toolCallsOf(each).filter((call) => call.name !== LOOKUP_FUNCTION && !wasUnavailable(call));
  // A fix is free to look things up differently, but not to act differently.
  const owed =
    kind === "probe" ? [] : ran(recorded).filter((call) => kind === "passing" || !isLookup(version, call.name));
  const made = ran(turn);
  for (const call of owed) {
    const named = made.filter(({ name }) => name === call.name);
    const match = named.find((each) => sameArguments(call, each));
    const used = match ?? named[0];
    if (!used) yield { miss: "dropped_call", reason: `It no longer calls ${call.name}.` };
    else made.splice(made.indexOf(used), 1);
    if (used && !match) {
      yield {
        miss: "altered_call",
        reason: `It calls ${call.name} with ${used.arguments} in place of ${call.arguments}.`,
      };
    }
  }
  const added = made.find((call) => !isLookup(version, call.name));
  if (added && failureType !== "unconfirmed_action") {
    yield { miss: "added_call", reason: `It now calls ${added.name}, which it did not before.` };
  }
}
