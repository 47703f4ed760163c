import { LRUCache } from "lru-cache";
import { termsOf } from "@/lib/engine/check/values/terms";
import type { Citation } from "@/lib/engine/check/verdict";
import type { Fact, FactRows } from "@/lib/engine/knowledge/knowledge";
import type { Meaning } from "@/lib/engine/values/value";
import { type Description, Entry, type Origin } from "./entry";
import { Postings } from "./postings";

/** The facts that one kind of value can be compared with. */
export class Shelf {
  readonly entries: Entry[] = [];
  private postings: Postings<Entry> | undefined = undefined;

  /** Built on first use, since most shelves are never asked. */
  get bySubject(): Postings<Entry> {
    if (this.postings) return this.postings;
    this.postings = new Postings();
    for (const entry of this.entries) this.postings.add(entry.subject, entry);
    return this.postings;
  }
}

export type FactIndex = {
  shelves: Map<string, Shelf>;
  /** The terms of qualifiers, headings and details: words that describe a subject without being one. */
  descriptive: Set<string>;
  byValue: Postings<Entry>;
  /** By the values that appear inside labels, such as the 60 minutes of a "60-minute massage". */
  byLabelValue: Postings<Entry>;
};

const REMEMBERED = 200;
const terms = new LRUCache<string, string[]>({ max: REMEMBERED, memoMethod: (text) => termsOf(text).slice() });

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

const keysOf = (value: Meaning): string[] => value.readings.map((reading) => `${shelfName(value)} ${reading}`);

function file(index: FactIndex, entry: Entry, { value }: Fact): void {
  const own = [...entry.own];
  // "Number of beds: 2" is a count of whatever its label names.
  const counted = value.kind === "number" ? own.filter((term) => /^\p{L}+$/u.test(term)) : [];
  for (const name of [shelfName(value), ...counted.map((noun) => `count ${noun}`)]) {
    const shelf = index.shelves.get(name) ?? new Shelf();
    index.shelves.set(name, shelf);
    shelf.entries.push(entry);
  }
  index.byValue.add(keysOf({ ...value, readings: [...value.readings, ...(value.upper ?? [])] }), entry);
  for (const term of entry.terms) if (!entry.subject.includes(term)) index.descriptive.add(term);
  index.byLabelValue.add(
    own.filter((term) => term.includes(":")),
    entry,
  );
}

export function indexFacts(all: FactRows[], source: Citation["source"]): FactIndex {
  const index: FactIndex = {
    shelves: new Map(),
    descriptive: new Set(),
    byValue: new Postings(),
    byLabelValue: new Postings(),
  };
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
  const having = (meaning: Meaning): Entry[] => keysOf(meaning).flatMap((key) => index.byValue.get(key));
  const numbers = value.kind === "count" ? having({ ...value, kind: "number" }) : [];
  return [...having(value), ...numbers.filter(({ own }) => own.has(value.unit ?? ""))];
}

/** Whether the word is part of the name of something with a price. */
export function isNameIn({ shelves }: FactIndex, word: string): boolean {
  const [term = ""] = termsOf(word);
  return ["amount", "number"].some((name) => shelves.get(name)?.bySubject.get(term)[0]?.labelled);
}
