import { isLookup } from "@/lib/blame/lookups";
import { mentionsOf } from "@/lib/blame/mentions";
import { type FunctionCall, finalNodeOf, type Turn, toolCallsOf } from "@/lib/calls/call";
import { wasUnavailable } from "@/lib/calls/results";
import type { Verdict } from "@/lib/oracle/verdict";
import type { Agent } from "@/lib/replay/agent";
import { callIsOver, type Played } from "@/lib/replay/play-turn";
import { sameArguments } from "@/lib/replay/same-arguments";
import { LOOKUP_FUNCTION } from "@/lib/workflow/function-names";
import { nodeName } from "@/lib/workflow/graph";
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
    (verdict.outcome === "pass" ? missingAnswer(subject, verdict) : undefined) ??
    changedToolCall(version, subject, turn) ??
    changedRoute(live, version, subject, turn);
  if (fault) return { result: "miss", ...fault, turn };
  if (verdict.outcome === "inconclusive") return { result: "inconclusive", reason: verdict.reasoning, turn };
  return { result: "pass", checked: verdict.checked, reason: verdict.reasoning, turn };
}

function breakdown(live: Agent, version: Agent, subject: Case, { turn, looped }: Played): Fault | undefined {
  const { recorded, kind } = subject;
  if (looped) return { miss: "loop", reason: "It went round its functions without ever replying." };
  if (turn.reply.trim() === "" && (recorded.reply.trim() !== "" || kind !== "passing")) {
    return { miss: "silent", reason: "It said nothing." };
  }
  // Ending the call can be the fix for an escalation that was missed.
  const mayEnd = callIsOver(live.workflow, recorded) || subject.verdict.failureType === "missed_escalation";
  const isKnown = !recorded.routeGuessed || subject.turn < subject.call.turns.length - 1 || kind !== "passing";
  if (callIsOver(version.workflow, turn) && !mayEnd && isKnown) {
    return { miss: "no_answer", reason: "It ended the call, which had gone on before." };
  }
  return undefined;
}

function missingAnswer({ kind, truth, verdict: before }: Case, now: Verdict): Fault | undefined {
  const states = (value: string): boolean =>
    now.confirmed.some((said) => said === value || mentionsOf(value, said).length > 0);
  const lacks = (reason: string): Fault => ({ miss: "no_answer", reason });
  if (kind === "passing") {
    if (before.confirmed.length > 0 && !before.confirmed.some(states)) {
      return lacks(`It no longer says ${before.confirmed.join(" or ")}.`);
    }
    return now.declined && !before.declined ? lacks("It declined or handed over, where it had answered.") : undefined;
  }
  if (truth !== null && (kind === "probe" || before.decidedBy !== "model")) {
    if (mentionsOf(truth, truth).length > 0) return states(truth) ? undefined : lacks(`It did not say ${truth}.`);
  }
  // Declining is a fix only where the evidence has no answer, or a rule forbids one.
  const mayDecline = ["broke_rule", "missed_escalation", "unconfirmed_action"].includes(before.failureType ?? "");
  const needsAnswer = truth !== null || ["missing_info", "premature_escalation"].includes(before.failureType ?? "");
  if (needsAnswer && !mayDecline && (now.declined || !now.checked)) return lacks("It did not answer the question.");
  return undefined;
}

function changedToolCall(version: Agent, { kind, recorded, verdict }: Case, turn: Turn): Fault | undefined {
  if (kind === "probe" || verdict.failureType?.endsWith("escalation")) return undefined;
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
