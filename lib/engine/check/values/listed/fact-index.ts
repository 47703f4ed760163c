import { periodsIn } from "@/lib/engine/check/values/periods";
import type { Known } from "@/lib/engine/check/values/standing";
import { termsOf, valueKeys } from "@/lib/engine/check/values/terms";
import type { Citation } from "@/lib/engine/check/verdict";
import type { Fact } from "@/lib/engine/knowledge/knowledge";
import type { Meaning } from "@/lib/engine/values/value";

/** A document's fact, with the terms by which it is found. */
export type Entry = Known & {
  fact: Fact;
  subject: string[];
  /** The subject's and the qualifier's terms. */
  own: ReadonlySet<string>;
  /** Every term that describes it. */
  terms: string[];
};

/** The facts that one kind of value can be compared with. */
export type Shelf = {
  entries: Entry[];
  bySubject: Map<string, Entry[]>;
  byValue: Map<string, Entry[]>;
};

export type FactIndex = {
  entries: Entry[];
  shelves: Map<string, Shelf>;
  /** The terms of qualifiers, headings and details: words that describe a subject without being one. */
  descriptive: Set<string>;
  /** The values that only appear inside labels, such as the 60 minutes of a "60-minute massage". */
  labelTerms: Set<string>;
};

/** A table may give the unit in a column of notes. */
function labelOf({ subject, qualifier, labelled, related }: Fact): string {
  if (!labelled) return qualifier ?? "";
  const own = `${qualifier ?? ""} ${subject}`;
  return periodsIn(own).length > 0
    ? own
    : `${own} ${periodsIn(related)
        .map(({ text }) => text)
        .join(" ")}`;
}

export function entriesOf(facts: Fact[], source: Citation["source"]): Entry[] {
  const known = new Map<string, string[]>();
  const terms = (text: string): string[] => known.get(text) ?? known.set(text, termsOf(text)).get(text) ?? [];
  return facts.map((fact) => {
    const named = terms(fact.subject);
    // "Result 1" numbers a record and does not name it.
    const subject = named.every((term) => /^\d+$/.test(term)) ? [] : named;
    const own = new Set([...subject, ...terms(fact.qualifier ?? "")]);
    const headings = fact.section.map((heading) => terms(heading).filter((term) => !/^\d+$/.test(term)));
    const all = new Set([...own, ...headings.flat(), ...terms(fact.related)]);
    const { value, bound } = fact;
    // A section gives its opening and its closing on lines of their own.
    const isHours = value.kind === "time" && (own.has("open") || own.has("close"));
    const place = {
      record: `${fact.section.join()} ${isHours ? "" : fact.subject}`,
      column: fact.labelled ? (fact.qualifier ?? "") : "",
    };
    return {
      fact,
      value,
      bound,
      label: labelOf(fact),
      citation: { source, ...fact.citation },
      ...place,
      subject,
      own,
      terms: [...all],
    };
  });
}

export function shelfName({ kind, unit }: Meaning): string {
  return kind === "measure" || kind === "count" ? `${kind} ${unit}` : kind;
}

function file(map: Map<string, Entry[]>, keys: string[], entry: Entry): void {
  for (const key of keys) {
    const entries = map.get(key);
    if (entries) entries.push(entry);
    else map.set(key, [entry]);
  }
}

export function indexEntries(entries: Entry[]): FactIndex {
  const index: FactIndex = { entries, shelves: new Map(), descriptive: new Set(), labelTerms: new Set() };
  for (const entry of entries) {
    const { value } = entry.fact;
    // "Number of beds: 2" is a count of whatever its label names.
    const names =
      value.kind === "number" ? ["number", ...[...entry.own].map((noun) => `count ${noun}`)] : [shelfName(value)];
    for (const name of names) {
      const shelf: Shelf = index.shelves.get(name) ?? {
        entries: [],
        bySubject: new Map(),
        byValue: new Map(),
      };
      index.shelves.set(name, shelf);
      shelf.entries.push(entry);
      file(shelf.bySubject, entry.subject, entry);
      file(shelf.byValue, valueKeys({ ...value, readings: [...value.readings, ...(value.upper ?? [])] }), entry);
    }
    for (const term of entry.terms) if (!entry.subject.includes(term)) index.descriptive.add(term);
    for (const term of entry.own) if (term.includes(":")) index.labelTerms.add(term);
  }
  return index;
}

export function entriesWithValue(index: FactIndex, value: Meaning): Entry[] {
  const shelf = index.shelves.get(shelfName(value));
  return valueKeys(value).flatMap((key) => shelf?.byValue.get(key) ?? []);
}
