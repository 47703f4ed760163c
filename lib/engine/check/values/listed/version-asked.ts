import { isCallers, type Mention, OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import { declinedIn, isNotTakenUp } from "@/lib/engine/check/values/passed-over";
import type { Known } from "@/lib/engine/check/values/standing";
import { isVague } from "@/lib/engine/check/values/terms";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { withDigits } from "@/lib/engine/values/spoken-numbers";
import type { Entry } from "./entry";
import type { FactIndex } from "./fact-index";
import { namedBy } from "./narrow";

/** Which of a plain thing and its special version a call is about. */
export type Version = "plain" | "special" | "either";

/** How many words may lie from a describing word to the thing that it describes. */
const REACH = 2;
const ORDINARY = subjectWords("standard regular basic normal usual plain ordinary conventional");
/** Callers ask with these, and they describe no version. */
const ASKING = subjectWords("buy book drive seat ones myself ask question curious remind long");
const PLEASANTRY = /\b[Gg]ood (?:morning|afternoon|evening)|(?:[Tt]his|name) is(?: \p{Lu}\p{L}+)+|these days/gu;
/** These name no subject, yet ask for a version: "right now", "the other one", and an age such as "he's 6". */
const HINT = /\b(?:now|today|in (?:an? |half an )hour|other)\b|(?<![$€£\d.,])\b\d+~?\s*(?:[.,?!](?!\d)|$)/i;

const pleasantriesIn = (text: string): string[] => subjectWords(text.match(PLEASANTRY)?.join(" ") ?? "");

/** "Express delivery" and "Delivery, express" are deliveries. A "Tire rotation" is no tire. */
export function headOf({ fact, subject }: Entry): string {
  const remark = fact.subject.search(/[(,:–—]| - | (?:with|for|at|on|in|by) /i);
  const words = remark < 0 ? subject.filter((term) => !/\d/.test(term)) : subjectWords(fact.subject.slice(0, remark));
  return words.at(-1) ?? "";
}

/** One of the words stands beside the thing's name, or is nearly all of an answer: "It's for my kid." */
function describes({ terms }: Mention, words: string[], name: string[]): boolean {
  const said = [...terms];
  const isByTheName = (at: number): boolean =>
    said.length <= REACH + 1 || said.slice(Math.max(at - REACH, 0), at + REACH + 1).some((term) => name.includes(term));
  return said.some((term, at) => words.includes(term) && isByTheName(at));
}

/** The nearest words that name a version decide. One that the agent offered counts only where the caller agreed. */
function versionNamed(special: Known, plain: Known, mentions: Mention[]): Version | null {
  const name = plain.subject ?? plain.terms;
  const marks = special.terms.filter((term) => !plain.terms.includes(term));
  // "And delivery?" after the price of the express one may ask for the other.
  let isAskedAfresh = false;
  for (const [at, said] of mentions.entries()) {
    if (isNotTakenUp(mentions, at)) continue;
    const declined = declinedIn(said.text);
    // "No gluten" does not decline the gluten-free one.
    if (declined.some((word) => marks.includes(word))) return marks.includes("free") ? "either" : "plain";
    if (declined.some((word) => ORDINARY.includes(word))) return "either";
    const namesIt = name.some((term) => said.terms.has(term));
    const [isSpecial, isPlain] = [marks, ORDINARY].map((words) => describes(said, words, name));
    if (isSpecial) return isPlain || (namesIt && isAskedAfresh) ? "either" : "special";
    if (isPlain) return at <= QUESTION ? "plain" : null;
    isAskedAfresh ||= isCallers(at) && namesIt;
  }
  return null;
}

/** The words that the lists have for their columns, and for the things that this stretch names. */
function listedWords(said: Mention, lists: FactIndex[]): string[] {
  const things = lists.flatMap(({ shelves }) =>
    ["amount", "percentage"].flatMap((name) => namedBy(shelves.get(name)?.bySubject, said).flat()),
  );
  return [
    ...things.flatMap((entry) => (said.terms.has(headOf(entry)) ? entry.terms : [])),
    ...[...said.terms].filter((term) => lists.some(({ descriptive }) => descriptive.has(term))),
  ];
}

/**
 * Where no version is named, the plain one is meant only if the lists account for all that the caller said. It takes
 * understanding to tell whether "in a rush" asks for the express delivery.
 */
export function versionAsked(special: Known, plain: Known, mentions: Mention[], lists: FactIndex[]): Version {
  const tells = (term: string): boolean => !plain.terms.includes(term) && !ASKING.includes(term) && !isVague(term);
  const saysMore = (said: Mention, at: number): boolean => {
    if (isCallers(at) && HINT.test(withDigits(said.text).digits)) return true;
    const telling = (isCallers(at) ? [...said.terms] : at === OWN_CLAUSE ? said.topic() : []).filter(tells);
    const known = telling.length > 0 ? [...listedWords(said, lists), ...pleasantriesIn(said.text)] : [];
    return telling.some((term) => special.terms.includes(term) || !known.includes(term));
  };
  return versionNamed(special, plain, mentions) ?? (mentions.some(saysMore) ? "either" : "plain");
}
