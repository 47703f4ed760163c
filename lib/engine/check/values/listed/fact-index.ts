import { LRUCache } from "lru-cache";
import { termsOf, valueKeys } from "@/lib/engine/check/values/terms";
import type { Citation } from "@/lib/engine/check/verdict";
import type { Fact, FactRows } from "@/lib/engine/knowledge/knowledge";
import type { Meaning } from "@/lib/engine/values/value";
import { type Description, Entry, type Origin } from "./entry";
import { Postings } from "./postings";

/** The facts that one kind of value can be compared with. */
export type Shelf = {
  entries: Entry[];
  bySubject: Postings<Entry>;
  byValue: Postings<Entry>;
};

export type FactIndex = {
  shelves: Map<string, Shelf>;
  /** The terms of qualifiers, headings and details: words that describe a subject without being one. */
  descriptive: Set<string>;
  /** By the values that appear inside labels, such as the 60 minutes of a "60-minute massage". */
  byLabelValue: Postings<Entry>;
};

const REMEMBERED = 2_000;
const terms = new LRUCache<string, string[]>({ max: REMEMBERED, memoMethod: termsOf });

/** "Result 1" numbers a record and does not name it. */
function namingTerms(text: string): string[] {
  const all = terms.memo(text);
  return all.every((term) => /^\d+$/.test(term)) ? [] : all;
}

const descriptions = new LRUCache<string, Description, Fact>({
  max: REMEMBERED,
  memoMethod: (_key, _old, { context: fact }) => {
    const qualifier = terms.memo(fact.qualifier ?? "");
    const all = qualifier.concat(...fact.section.map(namingTerms), terms.memo(fact.related));
    return { labelled: fact.labelled, qualifier, all };
  },
});

const describe = (fact: Fact): Description =>
  descriptions.memo([fact.labelled, fact.qualifier, fact.related, ...fact.section].join("\n"), { context: fact });

export function shelfName({ kind, unit }: Meaning): string {
  return kind === "measure" || kind === "count" ? `${kind} ${unit}` : kind;
}

function file(index: FactIndex, entry: Entry, { value }: Fact): void {
  const own = [...entry.own];
  // "Number of beds: 2" is a count of whatever its label names.
  const names = value.kind === "number" ? ["number", ...own.map((noun) => `count ${noun}`)] : [shelfName(value)];
  for (const name of names) {
    const shelf: Shelf = index.shelves.get(name) ?? { entries: [], bySubject: new Postings(), byValue: new Postings() };
    index.shelves.set(name, shelf);
    shelf.entries.push(entry);
    shelf.bySubject.add(entry.subject, entry);
    shelf.byValue.add(valueKeys({ ...value, readings: [...value.readings, ...(value.upper ?? [])] }), entry);
  }
  for (const term of entry.terms) if (!entry.subject.includes(term)) index.descriptive.add(term);
  index.byLabelValue.add(
    own.filter((term) => term.includes(":")),
    entry,
  );
}

export function indexFacts(all: FactRows[], source: Citation["source"]): FactIndex {
  const index: FactIndex = { shelves: new Map(), descriptive: new Set(), byLabelValue: new Postings() };
  for (const rows of all) {
    const origins: Origin[] = [];
    for (let row = 0; row < rows.count; row += 1) {
      for (const [position, fact] of rows.at(row).entries()) {
        origins[position] ??= { rows, source, position };
        file(index, new Entry(origins[position], row, namingTerms(fact.subject), describe(fact)), fact);
      }
    }
  }
  return index;
}

export function entriesWithValue(index: FactIndex, value: Meaning): Entry[] {
  const shelf = index.shelves.get(shelfName(value));
  return valueKeys(value).flatMap((key) => shelf?.byValue.get(key) ?? []);
}

/** Whether the word is part of the name of something with a price. */
export function isNameIn({ shelves }: FactIndex, word: string): boolean {
  const [term = ""] = termsOf(word);
  return ["amount", "number"].some((name) => shelves.get(name)?.bySubject.get(term)[0]?.labelled);
}
