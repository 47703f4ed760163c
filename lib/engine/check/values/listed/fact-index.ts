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
  shelves: Map<string, Shelf>;
  /** The terms of qualifiers, headings and details: words that describe a subject without being one. */
  descriptive: Set<string>;
  /** By the values that appear inside labels, such as the 60 minutes of a "60-minute massage". */
  byLabelValue: Map<string, Entry[]>;
};

/** A table may give the unit in a column of notes. A sentence's earlier words may be about another price. */
function labelOf({ subject, qualifier, labelled, related }: Fact): string {
  const own = `${labelled ? subject : ""} ${qualifier ?? ""}`;
  const unit = labelled && periodsIn(own).length === 0 ? /(?:^|; )(per \p{L}+)(?:;|$)/u.exec(related)?.[1] : undefined;
  return unit ? `${own} ${unit}` : own;
}

export function entriesOf(facts: Fact[], source: Citation["source"]): Entry[] {
  const known = new Map<string, string[]>();
  const terms = (text: string): string[] => known.get(text) ?? known.set(text, termsOf(text)).get(text) ?? [];
  // "Result 1" numbers a record and does not name it.
  const naming = (text: string): string[] => (terms(text).every((term) => /^\d+$/.test(term)) ? [] : terms(text));
  return facts.map((fact) => {
    const subject = naming(fact.subject);
    const own = new Set([...subject, ...terms(fact.qualifier ?? "")]);
    const headings = fact.section.map(naming);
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
  const index: FactIndex = { shelves: new Map(), descriptive: new Set(), byLabelValue: new Map() };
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
    file(
      index.byLabelValue,
      [...entry.own].filter((term) => term.includes(":")),
      entry,
    );
  }
  return index;
}

export function entriesWithValue(index: FactIndex, value: Meaning): Entry[] {
  const shelf = index.shelves.get(shelfName(value));
  return valueKeys(value).flatMap((key) => shelf?.byValue.get(key) ?? []);
}
