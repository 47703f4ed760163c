import type { Turn } from "@/lib/engine/calls/call";
import { finalNodeOf, toolCallsOf } from "@/lib/engine/calls/call";
import { datesIn } from "@/lib/engine/check/plain/days";
import { findValues } from "@/lib/engine/values/find-values";
import type { Case } from "./cases";
import { nextCase, replacesItsAnswer } from "./cases";
import type { Miss, Try } from "./evidence";
import type { References } from "./references";
import { asksOtherwise, questionIn, remarksIn } from "./remarks";

const COMES_WITH_WAITING: Miss[] = ["dropped_call", "no_answer", "rerouted", "left_open"];

const BIDS =
  /\b(?:please (?:give|tell|provide|confirm|spell|say|share)|I(?:['’]ll| will| just| first)* need (?:you|a|the))/i;

const asksForSomething = ({ reply }: Turn): boolean => questionIn(reply).length > 0 || BIDS.test(reply);

/** It leaves an action of the recording undone, and may yet take it once the caller has answered. */
export function putsOff(made: Try, turn: Turn): boolean {
  if (made.result !== "miss") return made.result === "pass" && made.heldBack !== undefined;
  return (
    asksForSomething(turn) &&
    made.misses.includes("dropped_call") &&
    made.misses.every((miss) => COMES_WITH_WAITING.includes(miss))
  );
}

/** Whether what the recorded caller said next no longer fits the reply. While it does, later turns are replayed apart. */
export function parts(subject: Case, turn: Turn, references: References): boolean {
  const { recorded } = subject;
  const next = nextCase(subject);
  const asksAnother = asksOtherwise(turn.reply, recorded.reply);
  if (replacesItsAnswer(subject)) {
    const isRerouted = !recorded.routeGuessed && finalNodeOf(turn) !== finalNodeOf(recorded);
    return (asksAnother || isRerouted || BIDS.test(turn.reply)) && (next !== undefined || asksForSomething(turn));
  }
  if (!next || !asksAnother) return false;
  // A model picks among its own closing questions at random, which matters only where the answer sets off a tool.
  return !(references.asksAsUsual(turn) && references.asksAsUsual(recorded)) || toolCallsOf(next.recorded).length > 0;
}

const ANSWERS: [asked: RegExp, given: (line: string) => boolean][] = [
  [
    /\b(?:phone|mobile|callback|contact|your|best|what) number\b/i,
    (line) => findValues(line).some(({ kind }) => kind === "phone"),
  ],
  [/\bbirth/i, (line) => datesIn(line).length > 0],
  [
    /\b(?:shall I|should I|go ahead|is that (?:right|correct|okay))\b/i,
    (line) => /^\W*(?:yes|yeah|yep|sure|correct|please do)\b/i.test(line),
  ],
];

/** Whether a recorded line plainly gives what a new reply asks for. */
export function answers(line: string, reply: string): boolean {
  const question = remarksIn(reply).findLast(({ asks }) => asks)?.sentence ?? reply;
  return ANSWERS.some(([asked, given]) => asked.test(question) && given(line));
}
