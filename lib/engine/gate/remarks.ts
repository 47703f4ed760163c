import { LRUCache } from "lru-cache";
import { isSmallTalk } from "@/lib/engine/check/small-talk";
import { isVague, valueKeys, WEEKDAYS } from "@/lib/engine/check/values/terms";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { findValues } from "@/lib/engine/values/find-values";
import { topicWords } from "@/lib/engine/workflow/topic-fit";

/** One thing that a reply states or asks. */
export type Remark = {
  text: string;
  /** The whole sentence that it is part of. */
  sentence: string;
  asks: boolean;
  words: string[];
  /** Values, weekdays and a denial, one of which changes what is said. Each comes with all its readings. */
  details: string[][];
};

const NEXT_CLAUSE = /[;:,](?!\d)|\s[–—-]\s|\s(?=(?:and|but|plus|with|which|including|though|so)\s)/i;
const DENIAL = /\b(?:no|not|never|cannot|nothing|none)\b|n['’]t\b/i;
const COURTESY =
  /\b(?:no (?:problem|worries|trouble|fun)|(?:don['’]t|do not) hesitate|not a problem|hope (?:that|this) helps|I['’]m afraid|(?:first|also|actually|by the way)(?=,)|does that (?:answer your question|help|make sense)\?|(?:was|is) there (?:some|any)thing (?:else|more)\?)/gi;
/** After an amount, these make it another price. */
const QUALIFIERS = { per: /^(?:\/| (?:an?|per|(?:for )?each|apiece)\b)/i, extra: /^ (?:more|extra|on top)\b/i };
/** Says where an answer comes from, and nothing of the answer. */
const NAMES_A_SOURCE =
  /^\W*(?:(?:according to|based on|looking at|from) (?:our|the|my|what)\b|(?:let me|I(?:['’]ll| will|['’]ve| have)?) (?:just )?(?:check|look|pull))/i;
const ASKS_OF_THE_CALLER = /\byour\b/i;
/** More words than this before a value do more than lead up to it. */
const LONGEST_LEAD = 1;

function detailsIn(text: string, words: string[]): string[][] {
  const days = words.filter((word) => WEEKDAYS.includes(word)).map((day) => [day]);
  const values = findValues(text);
  const qualifiers = Object.entries(QUALIFIERS)
    .filter(([, words]) => values.some(({ kind, end }) => kind === "amount" && words.test(text.slice(end))))
    .map(([name]) => [`$${name}`]);
  return [...values.map(valueKeys), ...qualifiers, ...days, ...(DENIAL.test(text) ? [["not"]] : [])];
}

function withoutValues(text: string): string {
  return findValues(text).reduceRight((rest, { start, end }) => `${rest.slice(0, start)} , ${rest.slice(end)}`, text);
}

const hasASubject = (text: string): boolean => subjectWords(text).some((word) => !isVague(word));

/** There are many ways to say what a thing costs, so the words that only carry a value are left out. */
function wordsAroundValues(clause: string): string[] {
  const at = findValues(clause)[0]?.start ?? 0;
  const [lead = [], trail = []] = [
    clause.slice(0, at).replace(/\blasts? (?:for )?$/i, ""),
    withoutValues(clause.slice(at)),
  ].map((part) =>
    (part.match(/[\p{L}\p{M}'’-]+/gu) ?? []).filter(hasASubject).flatMap((word) => [...topicWords(word)]),
  );
  return [...(lead.length > LONGEST_LEAD ? lead : []), ...trail];
}

/** The same replies and prompts are read for try after try. */
function remembered<Reading extends object>(read: (text: string) => Reading): (text: string) => Reading {
  const kept = new LRUCache<string, Reading>({ max: 500, memoMethod: (text) => read(text) });
  return (text) => kept.memo(text);
}

export const remarksIn = remembered((reply): readonly Remark[] => {
  return sentencesOf(reply.replace(COURTESY, "")).flatMap(({ text: sentence }) => {
    const asks = /[?？؟]\W*$/.test(sentence);
    return sentence.split(NEXT_CLAUSE).flatMap((clause): Remark[] => {
      const text = clause.trim();
      const all = [...topicWords(withoutValues(text))];
      const details = detailsIn(text, all);
      if (findValues(text).length > 0) return [{ text, sentence, asks, words: wordsAroundValues(text), details }];
      const isCourtesy = (isSmallTalk(text) && !/^this is/i.test(text)) || NAMES_A_SOURCE.test(text);
      const saysSomething = !isCourtesy && (asks || ASKS_OF_THE_CALLER.test(text) || hasASubject(text));
      const words = saysSomething ? all : [];
      return words.length + details.length > 0 ? [{ text, sentence, asks, words, details }] : [];
    });
  });
});

/** Every word and every reading of a detail in a text. */
export const termsIn = remembered((text): ReadonlySet<string> => {
  const plain = text.replace(COURTESY, "");
  const words = [...topicWords(withoutValues(plain))];
  return new Set([
    ...words,
    ...plain.split(/\s/).flatMap((word) => [...topicWords(word)]),
    ...detailsIn(plain, words).flat(),
  ]);
});

const TELLS_TO_SAY =
  /\b(?:always|must|should|sure|ensure|remember|required|remind|tell|mention|say|state|warn|inform|advise|disclose|notify|explain|add|include|end|read|know|offer)\b/i;

/** The terms of what prompts tell the agent to say, and not of the facts that they only give it. */
export const termsToSay = remembered((prompts): ReadonlySet<string> => {
  const orders = prompts.split(/\n\s*\n/).flatMap((paragraph) =>
    // A list or a quotation belongs to the order that leads up to it.
    /[:"“]/.test(paragraph) ? paragraph : sentencesOf(paragraph).map(({ text }) => text),
  );
  return termsIn(orders.filter((order) => TELLS_TO_SAY.test(order)).join("\n"));
});

const BIDS =
  /^\W*(?:please|bring|keep|stop|avoid|remember|note|call|go|if)\b|\b(?:(?:make|be) sure|required?|unless|you\S* (?:\w+ )?(?:must|need|should|have to))\b/i;

/** Whether it tells the caller what to do, or what not to expect. */
export function warns({ text, sentence }: Remark): boolean {
  return DENIAL.test(text) || BIDS.test(sentence);
}

/** The reply's remarks that deny what `before` states in the same words, or state what it denies. */
export function reversals(reply: string, before: string): Remark[] {
  return remarksIn(reply).filter(({ text, words, asks }) => {
    const alike = remarksIn(before).filter((old) => old.words.filter((word) => words.includes(word)).length > 1);
    return !asks && alike.length > 0 && alike.every((old) => DENIAL.test(old.text) !== DENIAL.test(text));
  });
}

/** The terms of the question that a reply leaves the caller with. "Anything else?" has none. */
export function questionIn(reply: string): string[] {
  const questions = remarksIn(reply).filter(({ asks }) => asks);
  const last = questions.filter(({ sentence }) => sentence === questions.at(-1)?.sentence);
  return [...new Set(last.flatMap(({ words, details }) => [...words, ...details.flat()]))].sort();
}

/** Whether the two replies leave the caller with different questions to answer, so that a "yes" means something else. */
export function asksOtherwise(reply: string, other: string): boolean {
  const [one, two] = [questionIn(reply), questionIn(other)];
  return 3 * one.filter((word) => two.includes(word)).length < 2 * Math.max(one.length, two.length);
}
