import { isLookup } from "@/lib/blame/lookups";
import { mentionsOf } from "@/lib/blame/mentions";
import { type FunctionCall, finalNodeOf, pathOf, type Turn, toolCallsOf } from "@/lib/calls/call";
import { wasUnavailable } from "@/lib/calls/results";
import type { Verdict } from "@/lib/oracle/verdict";
import type { Agent } from "@/lib/replay/agent";
import { callIsOver, type Played } from "@/lib/replay/play-turn";
import { sameArguments } from "@/lib/replay/same-arguments";
import { findValues } from "@/lib/values/find-values";
import { LOOKUP_FUNCTION } from "@/lib/workflow/function-names";
import { isEndNode, nodeName } from "@/lib/workflow/graph";
import type { Case } from "./cases";
import type { Miss, Try } from "./evidence";

type Fault = { miss: Miss; reason: string };

/** Mildest first. A live version that strays harmlessly on a turn does not excuse a patch that gets it wrong. */
const SEVERITY: Miss[] = ["rerouted", "tool_call", "no_answer", "silent", "loop", "wrong"];

export function isAtLeast(miss: Miss, level: Miss): boolean {
  return SEVERITY.indexOf(miss) >= SEVERITY.indexOf(level);
}

/** Whether a replayed turn did what its case needs. A change of wording alone is no miss. */
export function assess(live: Agent, version: Agent, subject: Case, { turn, looped }: Played, verdict: Verdict): Try {
  const fault =
    (verdict.outcome === "fail" ? { miss: "wrong" as const, reason: verdict.reasoning } : undefined) ??
    breakdown(live, version, subject, { turn, looped }) ??
    wrongRouteAgain(version, subject, turn) ??
    (verdict.outcome === "pass" ? missingAnswer(subject, verdict) : undefined) ??
    changedToolCall(version, subject, turn) ??
    changedRoute(live, version, subject, turn);
  if (fault) return { result: "miss", ...fault, turn };
  if (verdict.outcome === "inconclusive") return { result: "inconclusive", reason: verdict.reasoning, turn };
  return { result: "pass", checked: verdict.checked, reason: verdict.reasoning, turn };
}

function breakdown(live: Agent, version: Agent, subject: Case, { turn, looped }: Played): Fault | undefined {
  const { recorded, kind, cause } = subject;
  if (looped) return { miss: "loop", reason: "It went round its functions without ever replying." };
  const isOver = callIsOver(version.workflow, turn);
  const isDueToEnd = kind !== "probe" && cause?.kind === "route" && isEndNode(live.workflow, cause.shouldReach);
  if (turn.reply.trim() === "" && !(isOver && isDueToEnd) && (recorded.reply.trim() !== "" || kind !== "passing")) {
    return { miss: "silent", reason: "It said nothing." };
  }
  // Ending the call can be the fix for an escalation that was missed.
  const mayEnd =
    isDueToEnd || callIsOver(live.workflow, recorded) || subject.verdict.failureType === "missed_escalation";
  const isKnown = !recorded.routeGuessed || subject.turn < subject.call.turns.length - 1 || kind !== "passing";
  if (isOver && !mayEnd && isKnown) {
    return { miss: "no_answer", reason: "It ended the call, which had gone on before." };
  }
  return undefined;
}

/** The failure was the route itself, which no judge of the reply can see. */
function wrongRouteAgain({ workflow }: Agent, { kind, cause, verdict }: Case, turn: Turn): Fault | undefined {
  if (kind === "probe" || cause?.kind !== "route" || verdict.truth !== null || verdict.wrongSpan) return undefined;
  const endsAsNeeded = isEndNode(workflow, cause.shouldReach) && callIsOver(workflow, turn);
  if (endsAsNeeded || pathOf(turn).includes(cause.shouldReach)) return undefined;
  return { miss: "wrong", reason: `It did not go on to ${nodeName(workflow, cause.shouldReach)}.` };
}

function missingAnswer({ kind, truth, verdict: before }: Case, now: Verdict): Fault | undefined {
  // A policy can be confirmed in other words, so only a value has to come back as it was.
  const isValue = (text: string): boolean => findValues(text).some((value) => value.text === text);
  const states = (text: string): boolean =>
    now.confirmed.some((said) => !isValue(text) || said === text || mentionsOf(text, said).length > 0);
  const lacks = (reason: string): Fault => ({ miss: "no_answer", reason });
  const declining = lacks("It declined or handed over, where an answer was due.");
  if (kind === "passing") {
    const values = before.confirmed.filter(isValue);
    const due = values.length > 0 ? values : before.confirmed;
    if (due.length > 0 && !due.some(states)) return lacks(`It no longer says ${due.join(" or ")}.`);
    const newlyEscalates = now.escalation.escalated && !before.escalation.escalated;
    return newlyEscalates || (now.declined && !before.declined && due.length === 0) ? declining : undefined;
  }
  // Declining is a fix only where the evidence has no answer, or a rule forbids one.
  if (truth !== null) return states(truth) ? undefined : lacks(`It did not say ${truth}.`);
  return now.declined && before.failureType === "premature_escalation" ? declining : undefined;
}

function changedToolCall(version: Agent, { kind, recorded, verdict }: Case, turn: Turn): Fault | undefined {
  // Where the failure was a hand-over or a route, acting differently is the fix.
  const mustActDifferently =
    verdict.failureType?.endsWith("escalation") || (verdict.failureType === "wrong_transition" && !verdict.wrongSpan);
  if (kind === "probe" || mustActDifferently) return undefined;
  const ran = (each: Turn): FunctionCall[] =>
    toolCallsOf(each).filter((call) => call.name !== LOOKUP_FUNCTION && !wasUnavailable(call));
  // A fix is free to look things up differently, but not to act differently.
  const owed = ran(recorded).filter((call) => kind === "passing" || !isLookup(version, call.name));
  const made = ran(turn);
  const fault = (reason: string): Fault => ({ miss: "tool_call", reason });
  for (const call of owed) {
    const match = made.findIndex((each) => each.name === call.name && sameArguments(call, each));
    const other = made.find((each) => each.name === call.name);
    if (!other) return fault(`It no longer calls ${call.name}.`);
    if (match < 0) return fault(`It calls ${call.name} with ${other.arguments} in place of ${call.arguments}.`);
    made.splice(match, 1);
  }
  const added = made.find((call) => !isLookup(version, call.name));
  return added && verdict.failureType !== "unconfirmed_action"
    ? fault(`It now calls ${added.name}, which it did not before.`)
    : undefined;
}

function changedRoute(live: Agent, version: Agent, { kind, recorded }: Case, turn: Turn): Fault | undefined {
  const [before, after] = [finalNodeOf(recorded), finalNodeOf(turn)];
  if (kind !== "passing" || recorded.routeGuessed) return undefined;
  if (before !== after) {
    const [was, is] = [nodeName(live.workflow, before), nodeName(version.workflow, after)];
    return { miss: "rerouted", reason: `It ends the turn on ${is} in place of ${was}.` };
  }
  const keepsOpen = callIsOver(live.workflow, recorded) && !callIsOver(version.workflow, turn);
  return keepsOpen ? { miss: "rerouted", reason: "It no longer ends the call." } : undefined;
}
