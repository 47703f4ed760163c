import type { Call } from "@/lib/engine/calls/call";
import { findValues } from "@/lib/engine/values/find-values";
import type { FoundValue } from "@/lib/engine/values/value";

export type Utterance = {
  text: string;
  values: FoundValue[];
  /** Its terms as read for each kind of claim, kept for the next claim. */
  terms: Map<string, ReadonlySet<string>>;
};

/** One turn, and the turns before it, each read only when it is needed. */
export type Conversation = {
  /** What the caller said this many turns ago. */
  caller(ago: number): Utterance;
  agent(ago: number): Utterance;
  /** How many turns back there is anything to read. */
  depth: number;
};

/** A subject that was last named longer ago than this is not what "it" means. */
const MAX_DEPTH = 8;

export function conversationsOf({ turns }: Call): (turn: number) => Conversation {
  const read = new Map<string, Utterance>();
  const utterance = (text: string): Utterance => {
    const known = read.get(text) ?? { text, values: findValues(text), terms: new Map() };
    read.set(text, known);
    return known;
  };
  return (turn) => ({
    caller: (ago) => utterance(turns[turn - ago]?.caller ?? ""),
    agent: (ago) => utterance(turns[turn - ago]?.reply ?? ""),
    depth: Math.min(turn, MAX_DEPTH),
  });
}

/** The caller's values, latest first, each with the line that it was said in. */
export function callerValues(conversation: Conversation): { value: FoundValue; line: string; ago: number }[] {
  return Array.from({ length: conversation.depth + 1 }, (_, ago) => {
    const { text, values } = conversation.caller(ago);
    return values.map((value) => ({ value, line: text, ago })).reverse();
  }).flat();
}
