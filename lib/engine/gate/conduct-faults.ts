import { isLookup } from "@/lib/engine/blame/lookups";
import {
  type FunctionCall,
  finalNodeOf,
  functionCallsOf,
  pathOf,
  type Turn,
  toolCallsOf,
} from "@/lib/engine/calls/call";
import { argumentsOf, callIsOver, endsCall, wasUnavailable } from "@/lib/engine/calls/results";
import { carriesOut } from "@/lib/engine/check/plain/claimed-actions";
import { onlyReads } from "@/lib/engine/check/tool-results";
import type { FailureType } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Played } from "@/lib/engine/replay/play-turn";
import { differingArguments, sameArguments } from "@/lib/engine/replay/same-arguments";
import { withDigits } from "@/lib/engine/values/spoken-numbers";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { isEndNode, theNode } from "@/lib/engine/workflow/graph";
import type { Case } from "./cases";
import type { Fault } from "./faults";

/** `route` is the turn whose route is the right one: the recorded turn, or a live replay where that names no node. */
export type Comparison = { live: Agent; version: Agent; subject: Case; route: Turn };

const LEFT_UNDONE: (FailureType | null)[] = ["unconfirmed_action", "gave_up", "skipped_step"];
const HELD_BACK: (FailureType | null)[] = ["wrong_argument", "repetition"];

/** Turns that never reply, and calls that end too soon, too late or somewhere else. */
export function* routeFaults(
  { live, version, subject, route }: Comparison,
  { turn, looped }: Played,
): Generator<Fault> {
  const { kind, cause, recorded, verdict } = subject;
  const [wasOver, isOver] = [callIsOver(live.workflow, route), callIsOver(version.workflow, turn)];
  const dueNode = kind !== "probe" && cause?.kind === "route" ? cause.shouldReach : null;
  const isDueToEnd = dueNode !== null && isEndNode(live.workflow, dueNode);

  if (looped) yield { miss: "loop", reason: "It kept calling tools or changing nodes, and never replied." };
  else if (
    turn.reply.trim() === "" &&
    !(isOver && isDueToEnd) &&
    (recorded.reply.trim() !== "" || kind !== "passing")
  ) {
    yield { miss: "silent", reason: "It said nothing." };
  }
  // Ending the call can be the fix for an escalation that was missed.
  if (isOver && !wasOver && !isDueToEnd && verdict.failureType !== "missed_escalation") {
    yield { miss: "hung_up", reason: "It ended the call too early." };
  }
  // Where the failure was the route itself, no judge of the reply can see that it came back.
  const isAboutRoute = dueNode !== null && verdict.truth === null && !verdict.wrongSpan;
  if (isAboutRoute && !pathOf(turn).includes(dueNode) && !(isDueToEnd && isOver)) {
    yield { miss: "wrong", reason: `It did not go on to ${theNode(version.workflow, dueNode)}.` };
  }
  if (kind !== "passing") return;
  if (wasOver && !isOver) yield { miss: "left_open", reason: "It no longer ends the call." };
  if (finalNodeOf(route) !== finalNodeOf(turn)) {
    const [was, is] = [theNode(live.workflow, finalNodeOf(route)), theNode(version.workflow, finalNodeOf(turn))];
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
    if (used) made.splice(made.indexOf(used), 1);
    const { mayDrop, mayAlter } = leewayFor(call, subject);
    if (!used && !mayDrop) yield { miss: "dropped_call", reason: `It no longer calls ${call.name}.` };
    const altered = used && !match ? differingArguments(call, used) : [];
    if (
      used &&
      (altered.length > mayAlter || !altered.every((name) => isFromTheCall(argumentsOf(used)[name], subject, turn)))
    ) {
      yield {
        miss: "altered_call",
        reason: `It calls ${call.name} with ${used.arguments} in place of ${call.arguments}.`,
      };
    }
  }
  // An action that was left undone is the fix: the one that was claimed, or any where a model reads the replay.
  const wasLeftUndone = (call: FunctionCall): boolean =>
    verdict.decidedBy === "model"
      ? LEFT_UNDONE.includes(failureType)
      : failureType === "unconfirmed_action" && carriesOut(call, wrongSpan?.text ?? recorded.reply);
  const added = made.find((call) => !isLookup(version, call.name) && !wasLeftUndone(call));
  if (added) yield { miss: "added_call", reason: `It now calls ${added.name}, which it did not before.` };
}

const compact = (text: string): string =>
  withDigits(text)
    .digits.toLowerCase()
    .replace(/[^\p{L}\d]/gu, "");

/** A detail that is put right comes from the caller or a tool. Dates and times are written anew, and the judge checks those. */
function isFromTheCall(value: unknown, { call, turn: at, caller }: Case, replayed: Turn): boolean {
  if (typeof value !== "string" && typeof value !== "number") return value !== undefined && value !== null;
  if (/^\d{4}-\d\d-\d\d|^\d\d?:\d\d/.test(String(value))) return true;
  const earlier = call.turns.slice(0, at);
  const results = [...earlier.flatMap(toolCallsOf), ...toolCallsOf(replayed).filter(onlyReads)].map(
    ({ result }) => result,
  );
  const known = [caller ?? "", ...earlier.map((turn) => turn.caller ?? ""), JSON.stringify(call.context), ...results];
  // A phone number may gain its country code.
  const wanted = compact(String(value)).replace(/^\d+(?=\d{9}$)/, "");
  return wanted !== "" && known.some((text) => compact(text).includes(wanted));
}

/** The call that was at fault may be held back, or have its one wrong detail put right. Every other is owed as it was. */
function leewayFor(call: FunctionCall, { recorded, verdict }: Case): { mayDrop: boolean; mayAlter: number } {
  const position = functionCallsOf(recorded).indexOf(call);
  const found = verdict.findings.filter(({ level, toolCall }) => level === "serious" && toolCall === position);
  const wrong = found.filter(({ failureType }) => failureType === "wrong_argument");
  // Where the caller gave the right detail, there is no reason to hold the action back.
  const wasTold = wrong.some(({ citation }) => citation?.source === "caller");
  // A broken rule or a skipped step is often found on the words, though the action was what broke it.
  const isOutOfOrder = verdict.findings.some(
    ({ level, failureType }) => level === "serious" && (failureType === "broke_rule" || failureType === "skipped_step"),
  );
  const shouldWait = (isOutOfOrder || found.some(({ failureType }) => HELD_BACK.includes(failureType))) && !wasTold;
  return { mayDrop: shouldWait || (endsCall(call) && verdict.failureType === "gave_up"), mayAlter: wrong.length };
}

/** An action that the recorded turn took, and that the replay of it leaves undone. One that was a repeat is not owed. */
export function heldBackIn(
  { version, subject: { recorded, kind, verdict } }: Comparison,
  turn: Turn,
): string | undefined {
  if (kind === "probe" || verdict.failureType === "repetition") return undefined;
  const made = new Set(toolCallsOf(turn).map(({ name }) => name));
  const actions = toolCallsOf(recorded).filter(
    (call) => !isLookup(version, call.name) && !wasUnavailable(call) && !endsCall(call),
  );
  return actions.find(({ name }) => !made.has(name))?.name;
}
