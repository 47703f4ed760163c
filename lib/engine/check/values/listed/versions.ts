import type { Mention } from "@/lib/engine/check/values/mentions";
import type { Case, Known } from "@/lib/engine/check/values/standing";
import { termsOf } from "@/lib/engine/check/values/terms";
import { PERIODS } from "@/lib/engine/knowledge/subject-words";
import type { Entry } from "./entry";
import { type FactIndex, shelfName } from "./fact-index";
import { headOf, versionAsked } from "./version-asked";

/** More rows than this with one last word are a catalogue, and not versions of one thing. */
const MAX_VERSIONS = 50;

const nameOf = ({ fact }: Entry): string[] => termsOf(fact.subject.replace(/\(.*?\)/g, " "));

/** The longer has every word of the shorter and more. A sentence may give its unit only with the shorter. */
function addsTo([...shorter]: Iterable<string>, [...longer]: Iterable<string>): boolean {
  const needed = longer.some((term) => PERIODS.has(term)) ? shorter : shorter.filter((term) => !PERIODS.has(term));
  return (
    needed.length > 0 && needed.every((term) => longer.includes(term)) && longer.some((term) => !shorter.includes(term))
  );
}

/** Where a document's line has no choice of columns, the words after its price are a remark and name no detail. */
export function isSameDetail(fact: Known, { column, subject, citation }: Known): boolean {
  return column === fact.column || (subject !== undefined && !citation.withColumns);
}

/** "Express delivery" beside "Delivery", or the second price of "Oil change $40 (synthetic $70)". */
function isSpecialOf(plain: Entry, special: Entry): boolean {
  if (special.fact.subject === plain.fact.subject)
    return special.record === plain.record && addsTo(plain.own, special.own);
  const name = nameOf(plain);
  const isLonger = addsTo(name, nameOf(special)) || addsTo(plain.subject, special.subject);
  return isSameDetail(plain, special) && isLonger && name.includes(headOf(special));
}

/** The fact beside its plain version, and beside each of its special ones. */
export function versionPairs(entry: Entry, index: FactIndex): { plain: Entry; special: Entry }[] {
  const alike = index.shelves.get(shelfName(entry.value))?.bySubject.get(headOf(entry)) ?? [];
  return (alike.length > MAX_VERSIONS ? [] : alike)
    .flatMap((other) => [
      { plain: entry, special: other },
      { plain: other, special: entry },
    ])
    .filter(({ plain, special }) => isSpecialOf(plain, special));
}

/** Gives each fact the version of it that the call asks for, or both where its words leave that open. */
export function withVersions(entries: Entry[], mentions: Mention[], index: FactIndex): Entry[] {
  if (entries.length > MAX_VERSIONS) return entries;
  const [meant, ruledOut] = [new Set(entries), new Set<Entry>()];
  for (const { plain, special } of entries.flatMap((entry) => versionPairs(entry, index))) {
    // "Thin" and "Ultra-thin" that fit the call equally are two columns among several.
    if (plain.column && plain.record === special.record && entries.includes(plain) && entries.includes(special))
      continue;
    const version = versionAsked(special, plain, mentions, [index]);
    meant.add(plain).add(special);
    if (version !== "either") ruledOut.add(version === "plain" ? special : plain);
  }
  return [...meant].filter((entry) => !ruledOut.has(entry));
}

/** The two are a plain fact and a special one, and the call asks for `fact`. */
export function isRuledOut({ mentions, evidence }: Case, fact: Known, other: Known): boolean {
  if (addsTo(fact.terms, other.terms)) return versionAsked(other, fact, mentions, evidence.lists()) === "plain";
  return fact.terms.every((term) => other.terms.includes(term));
}
