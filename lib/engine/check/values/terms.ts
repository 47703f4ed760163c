import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { contentWords } from "@/lib/engine/knowledge/words";
import { findValues } from "@/lib/engine/values/find-values";
import type { FoundValue, Meaning } from "@/lib/engine/values/value";

export function valueKeys({ kind, readings }: Meaning): string[] {
  return readings.map((reading) => (kind === "number" || kind === "count" ? `${reading}` : `${kind}:${reading}`));
}

/**
 * The words and values in part of a text. A value is a term too, since "the 9:50 bus" and "a 60-minute massage" name
 * their subject with one. Values of the kind being checked are left out, or a wrong price would vouch for itself.
 */
export function termsIn(text: string, values: FoundValue[], start: number, end: number, except?: string): string[] {
  const keys: string[] = [];
  let words = "";
  let from = start;
  for (const value of values) {
    if (value.start < start || value.end > end) continue;
    if (value.kind !== except) keys.push(...valueKeys(value));
    words += `${text.slice(from, value.start)} , ${value.kind === "count" ? "" : ", "}`;
    from = value.end;
  }
  return [...subjectWords(words + text.slice(from, end)), ...keys];
}

export function termsOf(text: string): string[] {
  return [...new Set(termsIn(text, findValues(text), 0, text.length))];
}

export function only(terms: Iterable<string>, test: (term: string) => boolean): Set<string> {
  return new Set([...terms].filter(test));
}

/** Too vague to name a subject alone: "that service" is not the "Full service". */
const VAGUE = new Set(
  contentWords(
    `service repair replace replacement change install installation fix check visit appointment session procedure
    treatment package item product option thing part labor whole full new standard regular basic normal usual typical
    average plain simple good today car vehicle customer patient shop store office everything final exact base make
    come use see find new kind type sort way bit think believe ticket trip ride stay rental booking reservation order correct actual current approximate rough overall updated listed expect`,
  ),
);

export function isVague(term: string): boolean {
  return VAGUE.has(term) || /^\d[^x]*$/.test(term);
}

/** A fact about one of these says nothing of a sentence that is not: a warranty's length is not a repair's. */
export const POLICY_TOPICS = new Set(
  subjectWords(
    "warranty cancel notice refund return deposit discount late early open close check-in check-out tax expire",
  ),
);

export const WEEKDAYS = contentWords("Monday to Sunday");

const CONTRASTS = [
  "Monday to Sunday",
  "front rear",
  "evening matinee",
  "adult child senior",
  "small medium large",
  "interior exterior",
  "domestic international",
  "network out-of-network",
  "member non-member",
  "insured uninsured",
].map((group) => subjectWords(group));

/** Whether each names a different one of a set of alternatives, such as front and rear. */
export function contrast(known: ReadonlySet<string>, said: ReadonlySet<string>): boolean {
  return CONTRASTS.some(
    (group) =>
      group.some((word) => said.has(word)) &&
      group.some((word) => known.has(word)) &&
      !group.some((word) => known.has(word) && said.has(word)),
  );
}
