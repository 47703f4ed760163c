import { type Clause, clausesOf } from "@/lib/engine/values/clauses";
import { findValues } from "@/lib/engine/values/find-values";
import { labelledAddress, labelledValue, timeIn, weightIn } from "@/lib/engine/values/labelled-value";
import { bundleOf, spelledOut } from "@/lib/engine/values/price-terms";
import type { Value } from "@/lib/engine/values/value";
import type { Fact } from "./knowledge";
import { subjectWords } from "./subject-words";

/** A fact, before it is known where it stands. */
export type Statement = Omit<Fact, "section" | "citation">;

export function factOf(statement: Statement, section: string[], citation: Fact["citation"]): Fact {
  const { subject, qualifier, labelled, related, bound, bundle, value } = statement;
  const fact = { subject, qualifier, labelled, section, related, bound, value, citation };
  return bundle ? { ...fact, bundle } : fact;
}

const AT_MOST = {
  before:
    /\b(?:under|below|within|up to|at most|(?<!no )(?:less|fewer) than|no (?:more|later|longer|greater|heavier) than|max(?:imum)?(?: of)?) $/i,
  after:
    /^(?: (?:or|and) (?:less|fewer|under|below)|(?: \p{L}+){0,2},? (?:at (?:the )?(?:very )?most|tops|max(?:imum)?\b(?! \p{L})))/iu,
};
const AT_LEAST = {
  before:
    /\b(?:over|above|beyond|exceed(?:s|ing)?|at least|(?:more|later|longer|greater|heavier) than|no (?:less|fewer) than|min(?:imum)?(?: of)?) $/i,
  after:
    /^(?:\+| (?:or|and) (?:more|over|above)|(?: \p{L}+){0,2},? (?:at (?:the )?(?:very )?least|minimum\b(?! \p{L})))/iu,
};
const FLOOR = /\b(?:from|fr\.|start(?:s|ing)? (?:at|from)|as low as)(?: just| only| about| around)? $/i;
const FLOOR_LABEL = /\b(?:from|start(?:s|ing)(?: at| price)?|min(?:imum)? price)(?: \(.*\))?$|^starting\b/i;
const AND_UP = /^ ?(?:\+|(?:and|&|or) (?:up|more|above)|upwards?)\.?$/i;

/** "1 for $18" is no bundle. */
function bundleIn(ownLead: string, { trail }: Clause): number | undefined {
  const count = bundleOf({ ownLead: ownLead.slice(-40).replace(/(?<=\d) ?\/ ?$/, " for "), trail });
  return count === 1 ? undefined : count;
}

/** Which way the words before or after a value bound it, if they do. */
export function sideOf({ ownLead, trail }: Clause): "most" | "least" | null {
  if (AT_MOST.before.test(ownLead) || AT_MOST.after.test(trail)) return "most";
  return AT_LEAST.before.test(ownLead) || AT_LEAST.after.test(trail) ? "least" : null;
}

export function boundOf(clause: Clause): Fact["bound"] {
  const { ownLead, trail, value } = clause;
  if (value.upper || value.kind === "time" || value.kind === "date") return null;
  if (FLOOR.test(ownLead) || /^ and up\b/.test(trail)) return "floor";
  return sideOf(clause) ? "limit" : null;
}

export function tidy(words: string): string {
  return words
    .replace(/^(?:[\s,;:.|()/–—=•*-]|and\b|or\b)+/, "")
    .replace(/(?<![\s,;:.…|(–—=_-])[\s,;:.…|(–—=_-]+$/, "");
}

/** The values in one cell or field, whose `labels` (nearest first) say what a bare number is. */
export function fieldStatements(
  written: string,
  labels: string[],
): Pick<Statement, "value" | "qualifier" | "bound" | "bundle">[] {
  const text = spelledOut(written);
  const whole = labelledAddress(labels[0] ?? "", text);
  if (whole) return [{ value: whole, qualifier: null, bound: null }];
  if (/^(?:free|no charge|free of charge)\.?$/i.test(text)) {
    return [{ value: { kind: "amount", readings: [0], text }, qualifier: null, bound: null }];
  }
  return clausesOf(text, findValues(text)).flatMap((clause) => {
    // The count in "2 for 30" is part of the price.
    if (clause.value.kind === "number" && /^ for \W?\d/.test(text.slice(clause.value.end))) return [];
    const qualifier = tidy(`${tidy(clause.ownLead)} ${tidy(clause.trail)}`);
    const isAlone =
      /^(?:from|about|up to|\d+ for)?$/i.test(tidy(clause.ownLead)) &&
      /^(?:\+?$|each|per |an? )/.test(tidy(clause.trail));
    if (clause.value.kind === "number" && !isAlone) return [];
    const { start, end, ...found } = clause.value;
    const value = labelledValue(found, labels);
    if (value.kind !== "amount") return [{ value, qualifier: qualifier || null, bound: boundOf(clause) }];
    const isFloor = !value.upper && (FLOOR_LABEL.test(labels[0] ?? "") || (start === 0 && AND_UP.test(clause.trail)));
    const bundle = bundleIn(text.slice(0, start), clause);
    return [{ value, qualifier: qualifier || null, bound: isFloor ? "floor" : boundOf(clause), bundle }];
  });
}

function meaningIn({ value: found, lead, sentence }: Clause): Value {
  const { start, end, ...value } = found;
  if (value.kind !== "number") return weightIn(lead, value);
  if (value.upper) return { ...value, ...timeIn(sentence.text.slice(0, 300), value) };
  return /\b(?:costs?|price is|fee is|charge) $/i.test(lead) ? { ...value, kind: "amount" } : value;
}

/** In "Delivery is free over $50; otherwise it costs $5", the second price is the sentence's own subject's. */
function leadOf({ lead, sentence }: Clause): string {
  const own = lead.split("; ").at(-1) ?? "";
  const isOtherCase = /\b(?:otherwise|else|if not)\b/i.test(own) && subjectWords(own).length === 0;
  return (isOtherCase && /^.{1,60}?(?= (?:is|are|costs?)\b)/.exec(sentence.text)?.[0]) || own;
}

/** The values in running text, each with the words of its own clause for a subject. */
export function proseStatements(text: string): (Statement & { sentence: string })[] {
  const firstOfKind = new Map<string, number>();
  return clausesOf(text, findValues(text)).flatMap((clause) => {
    const value = meaningIn(clause);
    if (value.kind === "number") return [];
    const isFloor =
      value.kind === "amount" && /\b(?:is|are|costs?) $/.test(clause.ownLead) && AND_UP.test(clause.trail);
    const bound = isFloor ? "floor" : boundOf(clause);
    const [lead, trail] = [tidy(leadOf(clause)), tidy(spelledOut(`0${clause.trail.split("; ")[0]}`).slice(1))];
    // A threshold is about its whole rule, and "we charge $49 for an oil change" names its subject last.
    const leadNames = subjectWords(lead).length > 0 && bound !== "limit" && value.kind === "amount";
    // What leads to a sentence's first price describes them all. What follows it describes only that one.
    const list = `${clause.sentence.start} ${value.kind === "amount" ? value.kind : clause.value.start}`;
    const end = firstOfKind.get(list) ?? clause.value.start;
    firstOfKind.set(list, end);
    const startsWithPronoun = /^(?:it|this|that|they|these)\b/i.test(clause.sentence.text);
    return {
      subject: leadNames ? lead : tidy(`${lead} ${trail}`),
      qualifier: leadNames && trail ? trail : null,
      labelled: false,
      related: text.slice(Math.max(startsWithPronoun ? 0 : clause.sentence.start, end - 300), end),
      bound,
      bundle: value.kind === "amount" ? bundleIn(clause.ownLead, clause) : undefined,
      value,
      sentence: clause.sentence.text,
    };
  });
}
