import { type Call, finalNodeOf, functionCallsOf, type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { callIsOver, TIMED_OUT_RESULT } from "@/lib/engine/calls/results";
import { isGoodbye } from "@/lib/engine/check/declining";
import { type Fault, fault, type Span } from "@/lib/engine/check/verdict";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { sentenceAround } from "@/lib/engine/values/mentions";
import { edgesFrom, findNode } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowEdge } from "@/lib/engine/workflow/schema";
import { spanOf } from "./speech";

/** A caller who speaks again sooner than this has cut in, and was not left waiting. */
const PATIENCE_MS = 4_000;
const CALLS_OUT = /\n.*\b(?:hello|are you (?:still )?there|can you hear me|anyone there)\b/i;
const CALLER_IS_DONE =
  /\b(?:good-?bye|bye|that(?:['’]s| is| will be| was) (?:all|everything|it)|nothing else)\b[^?]*$/i;
const DECLINES_MORE = /^\W*(?:no|nope|nah)\b[^?]{0,30}$|^\W*I['’]m (?:good|all set|fine)\b[^?]{0,20}$/i;
export const FAREWELL = /\b(?:good-?bye|bye|have a (?:\w+ )?(?:day|evening|night|weekend|one)|take care)\b[^?]*$/i;
const WILL_CHECK =
  /\b(?:let me|I['’]ll|I will|I['’]m going to|while I) (?:just |quickly |go ahead and )?(?:check|look (?:that|this|it|into|up)|pull (?:that|this|it|up)|verify|find out|search)\b/i;
const ONLY_STALLS = /\b(?:moment|second|hold|wait|bear with)\b/i;

function silence(call: Call, at: number, turn: Turn): Fault[] {
  const timedOut = functionCallsOf(turn).findIndex(
    ({ result, transition }) => !transition && result === TIMED_OUT_RESULT,
  );
  const unanswered = { level: "serious", failureType: "missing_info" } as const;
  if (timedOut >= 0) return [fault({ ...unanswered, toolCall: timedOut, reasoning: "The agent gave no answer." })];
  if (turn.reply.trim() !== "") return [];
  const next = call.turns[at + 1];
  // Silence in the last turn may only be a caller who hung up first, unless they called out into it.
  const waited = next
    ? call.channel === "text" || Date.parse(next.at ?? "") - Date.parse(turn.at ?? "") >= PATIENCE_MS
    : CALLS_OUT.test(turn.caller ?? "");
  // A plain transcript of speech splits a caller's talk where a tool ran, and cannot show whether they waited.
  const mayHaveTalkedOn =
    !call.logged && !turn.at && toolCallsOf(turn).length > 0 && !CALLS_OUT.test(`\n${next?.caller}`);
  if (waited && next && mayHaveTalkedOn)
    return [fault({ level: "doubt", reasoning: "The agent said nothing after its tool ran." })];
  return waited
    ? [fault({ ...unanswered, reasoning: "The agent said nothing, and the caller had to speak again." })]
    : [];
}

/**
 * The edge that would have ended a call in which both sides said goodbye. A plain transcript names only the node that
 * spoke, and cannot show an edge that was taken after the goodbye.
 */
export function untakenEnd(call: Call, at: number, workflow: Workflow): WorkflowEdge | undefined {
  const turn = call.turns[at];
  if (!call.logged || !turn?.caller || !FAREWELL.test(turn.reply) || callIsOver(workflow, turn)) return undefined;
  const wasOfferedMore = /\b(?:else|more|other)\b[^.]*\?\s*$/i.test(call.turns[at - 1]?.reply ?? "");
  const isDone = CALLER_IS_DONE.test(turn.caller) || (wasOfferedMore && DECLINES_MORE.test(turn.caller));
  return isDone ? edgesFrom(workflow, finalNodeOf(turn)).find(({ target }) => isGoodbye(workflow, target)) : undefined;
}

/** The words in which the agent says that it will check, in a turn that then does nothing. */
export function emptyPromiseIn(turn: Turn): Span | null {
  const promise = functionCallsOf(turn).length === 0 && !turn.reply.includes("?") ? WILL_CHECK.exec(turn.reply) : null;
  if (!promise) return null;
  const after = sentencesOf(turn.reply.slice(promise.index)).slice(1);
  const whole = sentenceAround(turn.reply, promise.index);
  const isLeftAtThat =
    !/\d|\b(?:if you|once|when|after|get back|call you|with (?:the|my|our))\b/i.test(
      turn.reply.slice(whole.start, whole.end),
    ) && after.every(({ text }) => ONLY_STALLS.test(text));
  return isLeftAtThat ? spanOf(promise) : null;
}

function emptyPromise(call: Call, at: number, turn: Turn): Fault[] {
  const [span, next] = [emptyPromiseIn(turn), call.turns[at + 1]];
  if (!span || (next && toolCallsOf(next).length > 0)) return [];
  const found = { span, reasoning: "The agent said that it would check, and called no tool." };
  // The call may have ended before it could.
  return [fault(next ? { ...found, level: "serious", failureType: "skipped_step" } : { ...found, level: "doubt" })];
}

/** A caller left waiting, or on a line that should have closed. What comes next decides these, so replay has its own. */
export function presenceFaults(call: Call, at: number, turn: Turn, workflow?: Workflow): Fault[] {
  const known = workflow && findNode(workflow, finalNodeOf(turn)) ? workflow : undefined;
  if (turn.caller === null || (known && callIsOver(known, turn))) return [];
  const reasoning = "Both sides said goodbye, but the agent left the call open.";
  const open =
    known && untakenEnd(call, at, known)
      ? [fault({ level: "serious", failureType: "wrong_transition", reasoning })]
      : [];
  return [...silence(call, at, turn), ...open, ...emptyPromise(call, at, turn)];
}
