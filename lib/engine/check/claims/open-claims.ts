import type { Call } from "@/lib/engine/calls/call";
import { toolCallsOf } from "@/lib/engine/calls/call";
import { isLookup } from "@/lib/engine/check/tool-results";
import { overlaps, type Span, type Verdict } from "@/lib/engine/check/verdict";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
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
  const records = turns.slice(0, at + 1).flatMap((turn) => toolCallsOf(turn).filter((made) => !isLookup(made)));
  let recorded: Set<string> | undefined;
  const mayRestOnARecord = (text: string): boolean => {
    recorded ??= new Set(subjectWords(records.map(({ result }) => result).join(" ")));
    return ABOUT_THE_CALLER.test(text) || subjectWords(text).some((word) => recorded?.has(word));
  };
  const doubts = verdict.findings.flatMap(({ level, span }) => (level === "doubt" && span ? span : []));
  // A doubt with a citation is about which variant the caller meant, and the source agrees with each of them.
  const closed = verdict.findings.flatMap(({ level, span, citation }) =>
    (level === "serious" || citation) && span ? span : [],
  );
  return sentencesOf(turns[at]?.reply ?? "").flatMap(({ text, start }) => {
    const sentence = { text, start, end: start + text.length };
    const within = (spans: Span[]): Span[] => spans.filter((span) => overlaps(span, sentence));
    const claim = { sentence, unchecked: within(verdict.unchecked), doubted: within(doubts) };
    const isOpen = claim.unchecked.length + claim.doubted.length > 0 && within(closed).length === 0;
    const isPlain = isOpen && text.length <= LONGEST_CLAIM && !CONDUCT.test(text);
    return isPlain && !(records.length > 0 && mayRestOnARecord(text)) ? claim : [];
  });
}
