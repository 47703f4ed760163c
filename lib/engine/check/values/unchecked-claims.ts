import type { Turn } from "@/lib/engine/calls/call";
import { wordsDecline } from "@/lib/engine/check/declining";
import { isSmallTalk } from "@/lib/engine/check/small-talk";
import type { Span } from "@/lib/engine/check/verdict";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { sentencesOf } from "@/lib/engine/values/clauses";
import type { Checked } from "./standing";
import { isVague } from "./terms";

/** Where a sentence goes on to say something more. */
const NEXT_CLAUSE =
  /[;:](?!\d)|,(?!\d)| [–—-] | (?=(?:and|but|plus|also) (?:yes|no|we|it|you|that|there|they|I)\b|with |including |which |comes with )/i;
const YES_OR_NO =
  /^\W*(?:and )?(?:yes|yeah|yep|no(?! problem| worries)|nope|correct|that['’]s (?:right|correct)|(?:it|we|you|they|there) (?:is|are|do|does|can|will)(?:n?['’]t| not)?)\W*$/i;
const STATES_NOTHING =
  /^\W*(?:let me|let['’]s|(?:I|we)(?:['’]ll| will|['’]d| would| can| just)* (?:be )?(?:happy|glad|check|look|find|see|help|need|understand|apologi[sz]e|hear|mean)\b|I(?:['’]m| am) (?:so |very |really )?(?:sorry|afraid|happy|glad|here|doing|checking|looking)(?! (?:that )?(?:we|it|there|you)\b)|please|if you (?:need|have|['’]d like|would like)|(?:just )?(?:one|a) (?:moment|second)|go ahead|noted|understood|got it|thanks?|(?:hi|hello)\b|(?:that['’]s a )?(?:good|great) question|unfortunately\W*$|congratulations)/i;
/** "Yes" to one of these takes on a task, and states no fact. */
const REQUESTS =
  /\b(?:(?:can|could|would|will) you (?:please )?(?:help|check|look|hear|hold|repeat|book|tell|transfer|put)|(?:can|could|may) (?:I|we) (?:please )?(?:ask|book|make|schedule|speak|talk)|how are you|are you (?:still )?there)\b/i;

/** Words that change what a right value means, each with those by which a source says the same. `\0` stands for the value. */
const QUALIFIERS: [said: RegExp, inSource: RegExp][] = [
  [
    /\b(?:under|below|less than|at most|up to|no more than|before)(?= \0)|(?<=\0.*)\b(?:at (?:the )?most|tops|or less)\b/i,
    /\b(?:under|below|less|fewer|most|up to|max|before|within|by|until|limit)|</i,
  ],
  [
    /\b(?:over|above|(?<!no )more than|at least|after)(?= \0)|(?<=\0.*)\b(?:at (?:the )?least|or more)\b/i,
    /\b(?:over|above|more|least|min|after|from|older|exceed|start)|[+>]/i,
  ],
  [
    /\b(?:cheapest|lowest|earliest|latest|dearest|most expensive)\b(?=[^.,]*\0)/i,
    /cheapest|lowest|earliest|latest|\bfrom\b/i,
  ],
];
const PER = /^ (?:per (?!day|night|hour|week|month|year)(\p{L}+)|for the (?:whole|entire) \p{L}+)/iu;
const HAS_A_UNIT = /(?:\b|_)per[ _]|(?:dai|night|hour|week|month)ly/i;

/** A value that a source bears out, said with a bound, a rank or a unit that the source does not give. */
function qualifiersOf({ claim: { value, lead, trail }, standing }: Checked): Span[] {
  const citation = standing.status === "right" && standing.confirmed.length > 0 ? standing.citation : null;
  if (!citation || citation.source === "caller") return [];
  const clause = `${lead}${"\0".repeat(value.text.length)}${trail}`;
  const spans = QUALIFIERS.flatMap(([words, inSource]) => {
    const match = inSource.test(citation.text) ? null : words.exec(clause);
    return match ? { text: match[0], start: value.start - lead.length + match.index } : [];
  });
  // The values check compares units of time itself.
  const per = PER.exec(trail);
  const isOtherUnit =
    per && HAS_A_UNIT.test(citation.text) && !citation.text.toLowerCase().includes(per[1]?.toLowerCase() ?? "total");
  if (isOtherUnit) spans.push({ text: per[0].trim(), start: value.end + 1 });
  return spans.map(({ text, start }) => ({ text, start, end: start + text.length }));
}

/** The parts of a reply that state something besides the values that were checked. */
export function uncheckedIn({ caller, reply }: Turn, checked: Checked[]): Span[] {
  const values = checked.filter(({ standing }) => standing.status !== "no_claim");
  const sources = values.map(({ standing }) => ("citation" in standing ? (standing.citation?.text ?? "") : ""));
  let known: Set<string> | undefined;
  // Words of the question or of the cited fact only say what the value is of.
  const isNew = (word: string): boolean => {
    known ??= new Set(subjectWords([caller ?? "", ...sources].join(" ").replaceAll("_", " ")));
    return !known.has(word) && !isVague(word);
  };
  const stated = sentencesOf(reply).flatMap((sentence) => {
    const clauses = sentence.text.split(NEXT_CLAUSE);
    const asks = /[?？؟]\W*$/.test(sentence.text);
    const end = sentence.start + sentence.text.length;
    const own = values.filter(({ claim }) => claim.value.start >= sentence.start && claim.value.start < end);
    let from = sentence.start;
    const spans = clauses.flatMap((clause, at): Span[] => {
      const text = clause.trim();
      const start = reply.indexOf(text, from);
      from = start + text.length;
      if (own.some(({ claim: { value } }) => value.start < from && value.end > start)) return [];
      const isAnswer =
        YES_OR_NO.test(text) &&
        values.length === 0 &&
        Boolean(caller) &&
        !REQUESTS.test(caller ?? "") &&
        !wordsDecline(reply);
      const isAsked = asks && (at > 0 || clauses.length === 1 || !YES_OR_NO.test(text));
      const states = (): boolean =>
        !STATES_NOTHING.test(text) &&
        !isSmallTalk(text) &&
        !wordsDecline(text) &&
        (own.length === 0 || /\b(?:we|you|it|is|are)\b/i.test(text) || subjectWords(text).some(isNew));
      return !isAsked && /\p{L}/u.test(text) && (isAnswer || states()) ? [{ text, start, end: from }] : [];
    });
    const [first, last] = [spans[0], spans.at(-1)];
    return own.length === 0 && first && last
      ? { text: reply.slice(first.start, last.end), start: first.start, end: last.end }
      : spans;
  });
  return [...stated, ...values.flatMap(qualifiersOf)].sort((a, b) => a.start - b.start);
}
