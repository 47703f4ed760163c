import { bestFit, bestGroups } from "@/lib/engine/check/values/best-fit";
import type { Mention } from "@/lib/engine/check/values/mentions";
import { isVague } from "@/lib/engine/check/values/terms";
import { PERIODS } from "@/lib/engine/knowledge/subject-words";
import type { Entry } from "./fact-index";

/** Common words are not followed once rarer ones have found this many facts, which keeps large lists fast. */
const ENOUGH_CANDIDATES = 200;

export function saidTerms(entry: Entry, mentions: Mention[]): string[] {
  return entry.terms.filter((term) => mentions.some(({ terms }) => terms.has(term)));
}

export function coverage(entry: Entry, mentions: Mention[]): number {
  const said = entry.subject.filter((term) => mentions.some(({ terms }) => terms.has(term)));
  return said.length / Math.max(entry.subject.length, 1);
}

export function narrow(entries: Entry[], mentions: Mention[]): Entry[] {
  const said = mentions.map(({ terms }) => terms);
  return bestFit(entries, said, ({ terms }) => terms);
}

function postingsFor(postings: Map<string, Entry[]>, { terms }: Mention): Entry[] {
  const lists = [...terms].map((term) => postings.get(term) ?? []).sort((a, b) => a.length - b.length);
  let found: Entry[] = [];
  for (const list of lists) {
    if (found.length > 0 && found.length + list.length > ENOUGH_CANDIDATES) break;
    found = found.length === 0 ? list : [...new Set([...found, ...list])];
  }
  return found;
}

/** The facts whose subject the mention names, as one group for each thing that it names. */
export function namedBy(bySubject: Map<string, Entry[]>, mention: Mention): Entry[][] {
  const names = ({ subject }: Entry): boolean =>
    subject.some((term) => mention.terms.has(term) && !isVague(term)) ||
    subject.every((term) => mention.terms.has(term));
  const groups = bestGroups(postingsFor(bySubject, mention), mention.terms, ({ subject }) => subject)
    .map((group) => group.filter(names))
    .filter((group) => group.length > 0);
  if (groups.length <= 1) return groups;
  const described = new Set(narrow(groups.flat(), [mention]));
  return groups.filter((group) => group.some((entry) => described.has(entry)));
}

/** "An oil change" is the "Oil change", not the "Synthetic oil change". */
export function preferExact(entries: Entry[], mentions: Mention[]): Entry[] {
  const exact = entries.filter((entry) => coverage(entry, mentions) === 1);
  return exact.length > 0 && exact.every(({ fact }) => fact.labelled) ? exact : entries;
}

/** "Thin" is the "Thin" column, not the "Ultra-thin" one. */
export function preferExactColumn(entries: Entry[], mentions: Mention[]): Entry[] {
  if (entries.length < 2) return entries;
  const exact = entries.filter(
    ({ fact, own, subject }) =>
      fact.labelled &&
      own.size > subject.length &&
      [...own].every((term) => subject.includes(term) || mentions.some(({ terms }) => terms.has(term))),
  );
  const extendsOne = (entry: Entry): boolean =>
    exact.some(({ fact, own }) => fact.subject === entry.fact.subject && [...own].every((term) => entry.own.has(term)));
  return entries.filter((entry) => exact.includes(entry) || !extendsOne(entry));
}

/** With nothing said but the subject, its "Price" is meant and not its "Joining fee". */
export function preferPlain(entries: Entry[], mentions: Mention[]): Entry[] {
  const saysNoMore = (entry: Entry): boolean =>
    mentions.every(({ terms }) =>
      [...terms].every((term) => entry.terms.includes(term) || isVague(term) || PERIODS.has(term)),
    );
  const plain = entries.filter(
    (entry) => entry.fact.labelled && entry.own.size === entry.subject.length && entry.subject.length > 0,
  );
  return plain.length > 0 && plain.length < entries.length && plain.every(saysNoMore) ? plain : entries;
}
