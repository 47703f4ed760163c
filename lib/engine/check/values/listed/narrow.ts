import { bestFit, bestGroups, preferExact } from "@/lib/engine/check/values/best-fit";
import type { Mention } from "@/lib/engine/check/values/mentions";
import { isVague } from "@/lib/engine/check/values/terms";
import { inBand } from "./bands";
import type { Entry } from "./entry";
import type { Postings } from "./postings";

/** Words that fit this many facts equally have not said which is meant, and no more of them are read. */
export const MAX_LIKELY = 1_000;
/** Common words are not followed once rarer ones have found this many facts, which keeps large lists fast. */
const ENOUGH_CANDIDATES = 200;

export function saidTerms(entry: Entry, mentions: Mention[]): string[] {
  return entry.terms.filter((term) => mentions.some(({ terms }) => terms.has(term)));
}

export function coverage(entry: Entry, mentions: Mention[]): number {
  const said = entry.subject.filter((term) => mentions.some(({ terms }) => terms.has(term)));
  return said.length / Math.max(entry.subject.length, 1);
}

export function narrow<Fact extends { terms: string[] }>(entries: Fact[], mentions: Mention[]): Fact[] {
  const said = mentions.map(({ terms }) => terms);
  return bestFit(entries, said, ({ terms }) => terms);
}

function postingsFor(postings: Postings<Entry> | undefined, { terms }: Mention): Entry[] {
  const lists = [...terms].map((term) => postings?.get(term) ?? []).sort((a, b) => a.length - b.length);
  let found: Entry[] = [];
  for (const list of lists) {
    if (found.length > 0 && found.length + list.length > ENOUGH_CANDIDATES) break;
    found = found.length === 0 ? list : [...new Set([...found, ...list])];
  }
  return found;
}

/** The facts whose subject the mention names, as one group for each thing that it names. */
export function namedBy(bySubject: Postings<Entry> | undefined, mention: Mention): Entry[][] {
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

/** Of one thing's facts, those that fit the call. The first `near` mentions speak before a weight or a season does. */
export function likeliest(group: Entry[], mentions: Mention[], near = mentions.length): Entry[] {
  if (group.length < 2) return group;
  const isSaid = (term: string): boolean => mentions.some(({ terms }) => terms.has(term));
  const isSaidNear = (term: string): boolean => mentions.slice(0, near).some(({ terms }) => terms.has(term));
  const described = inBand(narrow(group, mentions.slice(0, near)), mentions);
  const rows = preferExact(described, isSaidNear, ({ labelled, subject }) => (labelled ? subject : []));
  const left = narrow(rows, mentions.slice(near));
  return preferExact(left, isSaid, ({ labelled, own }) => (labelled ? [...own] : [])).slice(0, MAX_LIKELY);
}
