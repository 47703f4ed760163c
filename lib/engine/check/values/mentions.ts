import { localDays } from "@/lib/engine/check/clock";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { monthSpans } from "@/lib/engine/values/dates";
import { findValues } from "@/lib/engine/values/find-values";
import { weightIn } from "@/lib/engine/values/labelled-value";
import type { Meaning } from "@/lib/engine/values/value";
import type { Claim } from "./claims";
import type { Conversation, Utterance } from "./conversation";
import type { Evidence } from "./evidence";
import { isVague, termsIn, WEEKDAYS } from "./terms";

/** A stretch of the call that may name a claim's subject. */
export type Mention = {
  text: string;
  terms: ReadonlySet<string>;
  /** Weights, distances, lengths of time and dates, which may choose a price band or a season. */
  measures: Meaning[];
  /** The words of the thing that it asks about or prices, where its grammar shows one. */
  topic(): string[];
};

/** Where each stretch stands in the list: nearest the value first, and earlier turns after the question. */
export const OWN_CLAUSE = 0;
export const QUESTION = 3;
export const isCallers = (at: number): boolean => at >= QUESTION && (at - QUESTION) % 2 === 0;
export const isAgentsEarlier = (at: number): boolean => at > QUESTION && !isCallers(at);

const WORD = String.raw`[\p{L}\d/'’-]{1,30}`;
const PHRASE = `(${WORD}(?: ${WORD}){0,5})`;
const ASKS_ABOUT = new RegExp(
  `(?:how (?:much|long)(?: (?:is|are|does|do|would|will))?(?: (?:it|you) (?:cost|charge|be|take))?(?: for| to)?|(?:price|cost|charge|quote|fee) (?:of|for|on|to)|(?:what|how) about|^and(?: for)?(?! how| what)|do you (?:do|offer|sell)|I need) ${PHRASE}`,
  "giu",
);
const IS_PRICED = new RegExp(
  String.raw`(?:^\W*|\b(?:of|for|and|the|an?|our) )${PHRASE}(?: (?:is|are|costs?|runs?|be|starts?|ranges?)\b[a-z ]{0,24}| ?[:–-] ?)$`,
  "iu",
);
const PRICE_IS_FOR = new RegExp(`^ for ${PHRASE}`, "iu");

/** "A timing belt for my Honda" is about a timing belt; "my Honda" and "that" are about nothing new. */
function wordsOfPhrase(phrase = ""): string[] {
  const head = phrase.replace(/\b(?:for|on|in|at|with|if|and|or|my|your|it|that|this|they|those|these|there)\b.*/i, "");
  return subjectWords(head).filter((word) => !isVague(word));
}

function lastWords(text: string): string {
  return text.split(" ").slice(-12).join(" ");
}

const MAX_MEASURES = 3;

function measuresIn({ text, values }: Utterance, except: string): Meaning[] {
  // Only a list with weight bands makes anything of "a 35 pound beagle", so pounds may be read as weight here.
  return [...values.map((value) => weightIn("weight", value)), ...monthSpans(text)]
    .filter(({ kind }) => ["measure", "duration", "date"].includes(kind) && kind !== except)
    .slice(0, MAX_MEASURES);
}

function spoken(utterance: Utterance, kind: string, byCaller: boolean): Mention {
  const { text, values, terms } = utterance;
  const known = terms.get(kind) ?? new Set(termsIn(text, values, 0, text.length, kind));
  terms.set(kind, known);
  let topic: string[] | undefined;
  return {
    text,
    terms: known,
    measures: byCaller ? measuresIn(utterance, kind) : [],
    topic: () => {
      topic ??= byCaller ? [...text.matchAll(ASKS_ABOUT)].flatMap((match) => wordsOfPhrase(match[1])) : [];
      return topic;
    },
  };
}

const REACH = 400;

/** The claim's clause, its sentence so far, the reply so far, the question, then the turns before. `option` names its subject. */
export function mentionsOf(claim: Claim, conversation: Conversation, option?: string | null): Mention[] {
  const { value, lead, trail, sentence } = claim;
  const { text, values } = conversation.agent(0);
  const stretch = (start: number, end: number): Mention => ({
    text: text.slice(Math.max(start, end - REACH), end),
    terms: new Set(start < end ? termsIn(text, values, Math.max(start, end - REACH), end, value.kind) : []),
    measures: [],
    topic: () => [],
  });
  const clauseStart = value.start - lead.length;
  const named = `${option} ,${trail}`;
  const own = option
    ? { ...stretch(0, 0), text: named, terms: new Set(termsIn(named, findValues(named), 0, named.length, value.kind)) }
    : stretch(clauseStart, value.end + trail.length);
  own.topic = () => [
    ...wordsOfPhrase(
      lastWords(lead)
        .replace(/^.*\b(?:price|cost|fee|charge) (?:of|for) /i, "")
        .match(IS_PRICED)?.[1],
    ),
    ...wordsOfPhrase(trail.match(PRICE_IS_FOR)?.[1]),
  ];
  const mentions = [
    own,
    stretch(sentence.start, clauseStart),
    stretch(0, sentence.start),
    spoken(conversation.caller(0), value.kind, true),
  ];
  for (let ago = 1; ago <= conversation.depth; ago++) {
    mentions.push(
      spoken(conversation.agent(ago), value.kind, false),
      spoken(conversation.caller(ago), value.kind, true),
    );
  }
  return mentions;
}

/** "Tomorrow" picks a day's hours as its weekday does. */
export function withWeekdays(mentions: Mention[], evidence: Evidence): Mention[] {
  return mentions.map((mention) => {
    const word = /\b(?:today|tonight|(?<!after )tomorrow)\b/i.exec(mention.text)?.[0].toLowerCase();
    const clock = word && !WEEKDAYS.some((day) => mention.terms.has(day)) ? evidence.clock() : undefined;
    const [today, other] = clock?.now ? localDays(clock.now, clock) : [];
    const weekday = today && !other && WEEKDAYS[today.plus({ days: Number(word === "tomorrow") }).weekday - 1];
    return weekday && !/\b(?:are|help) you today\b/i.test(mention.text)
      ? { ...mention, terms: new Set([...mention.terms, weekday]) }
      : mention;
  });
}
