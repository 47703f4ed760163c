import type { Call } from "@/lib/engine/calls/call";
import { toolCallsOf } from "@/lib/engine/calls/call";
import { isLookup } from "@/lib/engine/check/tool-results";
import { overlaps, type Span, type Verdict } from "@/lib/engine/check/verdict";
import { sentencesOf } from "@/lib/engine/values/clauses";

/** A sentence of a reply, and the parts of it that the values check left unchecked or in doubt. */
export type OpenClaim = { sentence: Span; unchecked: Span[]; doubted: Span[] };

/** Longer than this is a list or a speech, and not one claim. */
const LONGEST_CLAIM = 240;

/** What the agent does, or what it asks the caller to do, is conduct. */
const CONDUCT =
  /\bI(?:['’](?:ve|ll|m|d)| (?:have|will|am|just|need|see|found))\b(?! (?:so |very )?(?:afraid|sorry))|\bplease\b/i;

/** Once a tool has answered, this may rest on the caller's own record, which no document can confirm or deny. */
const ABOUT_THE_CALLER = /\b(?:your?|this|that|these|those|it|they|both|here)\b/i;

/** The claims of a turn that a document could settle. */
export function openClaimsIn({ turns }: Call, at: number, verdict: Verdict): OpenClaim[] {
  const hasRecords = turns.slice(0, at + 1).some((turn) => !toolCallsOf(turn).every(isLookup));
  const doubts = verdict.findings.flatMap(({ level, span }) => (level === "doubt" && span ? span : []));
  const failed = verdict.findings.flatMap(({ level, span }) => (level === "serious" && span ? span : []));
  return sentencesOf(turns[at]?.reply ?? "").flatMap(({ text, start }) => {
    const sentence = { text, start, end: start + text.length };
    const within = (spans: Span[]): Span[] => spans.filter((span) => overlaps(span, sentence));
    const claim = { sentence, unchecked: within(verdict.unchecked), doubted: within(doubts) };
    const isOpen = claim.unchecked.length + claim.doubted.length > 0 && within(failed).length === 0;
    const isPlain = text.length <= LONGEST_CLAIM && !CONDUCT.test(text) && !(hasRecords && ABOUT_THE_CALLER.test(text));
    return isOpen && isPlain ? claim : [];
  });
}
