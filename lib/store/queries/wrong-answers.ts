import type { Turn } from "@/lib/engine/calls/call";
import { plain } from "@/lib/engine/calls/search-words";
import type { Fault, Verdict } from "@/lib/engine/check/verdict";
import { contentWords } from "@/lib/engine/knowledge/words";
import { findValues } from "@/lib/engine/values/find-values";
import { sentenceAround } from "@/lib/engine/values/mentions";
import { hashOf } from "@/lib/store/hash";

export const seriousIn = ({ findings }: Verdict): Fault[] => findings.filter(({ level }) => level === "serious");

/** The same wrong value for the same fact is the same mistake. With no fact, only its sentence says what it is about. */
function mistakeOf({ failureType, span, subject, truth, citation }: Fault, { reply }: Turn): unknown {
  const values = findValues(span?.text ?? "").map(({ text }) => plain(text));
  const { start, end } = sentenceAround(reply, span?.start ?? 0);
  const fact = truth === null ? null : [plain(truth), citation?.source === "knowledge" && contentWords(citation.text)];
  return [
    failureType,
    values.length > 0 ? values : plain(span?.text ?? reply),
    fact ?? subject ?? contentWords(reply.slice(start, end)),
  ];
}

/** What a wrong answer is found by, and what tells it from others in its failure. */
export function indexOfAnswer(verdict: Verdict, turn: Turn): { words: string; gist: string } {
  const faults = seriousIn(verdict);
  const told = faults.flatMap(({ truth, citation }) => [truth, citation?.name, citation?.text]);
  return {
    words: plain([turn.caller, turn.reply, ...told].join(" ")),
    gist: hashOf(faults.map((fault) => mistakeOf(fault, turn))).slice(0, 16),
  };
}
