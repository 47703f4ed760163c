import type { Verdict } from "@/lib/engine/check/verdict";
import type { Knowledge } from "@/lib/engine/knowledge/knowledge";
import { findValues } from "@/lib/engine/values/find-values";
import type { ValueKind } from "@/lib/engine/values/value";

const THINGS: Partial<Record<ValueKind, [one: string, many: string]>> = {
  amount: ["a price or other amount", "prices, fees or costs"],
  time: ["a time", "times or opening hours"],
  date: ["a date", "dates"],
  duration: ["how long something takes or lasts", "how long something takes or lasts"],
  measure: ["a size, weight or other measure", "sizes, weights or other measures"],
  percentage: ["a rate or percentage", "rates or percentages"],
  phone: ["a phone number", "phone numbers"],
  address: ["an address", "addresses"],
};

const MOST_KINDS = 3;
/** A passage opens with its last two headings. */
const SUBHEADING = /^[^\n]* > ([^\n]+)\n/;
const NAMES_A_TOPIC = /^(?!.*\b(?:faqs?|general|other|misc\w*|notes?|questions?|about|info\w*)\b)[\p{L}&' -]{3,40}$/u;

/** What wrong answers were about, in words that a prompt can use. It `isKnown` unless they could be about anything. */
export function subjectOfAnswers(
  knowledge: Knowledge,
  verdicts: Verdict[],
): { thing: string; topic: string; isKnown: boolean } {
  const kinds = [...new Set(verdicts.map(kindOf))];
  const [heading, another] = new Set(verdicts.map((verdict) => headingOf(knowledge, verdict)));
  const shared = another === undefined && heading && NAMES_A_TOPIC.test(heading) ? heading : null;
  if (kinds.length <= MOST_KINDS && kinds.every((kind) => kind !== undefined)) {
    const [thing, many] = [kinds.map(([one]) => one).join(", or "), kinds.map(([, all]) => all).join(", or ")];
    return { thing, topic: shared && !many.includes(shared) ? `${many} (${shared})` : many, isKnown: true };
  }
  return shared
    ? { thing: `anything about ${shared}`, topic: shared, isKnown: true }
    : { thing: "a fact, figure or policy", topic: "facts, figures or policies", isKnown: false };
}

function kindOf({ wrongSpan, truth }: Verdict): [one: string, many: string] | undefined {
  const [value] = findValues(wrongSpan?.text ?? truth ?? "");
  return value && THINGS[value.kind];
}

function headingOf({ facts, documents }: Knowledge, { citation }: Verdict): string {
  if (citation?.source !== "knowledge") return "";
  const fact = facts.find((each) => each.citation.text === citation.text);
  const passages = fact ? [] : (documents.find(({ name }) => name === citation.name)?.passages ?? []);
  const passage = passages.find(({ text }) => text.includes(citation.text));
  return (fact?.section.at(-1) ?? SUBHEADING.exec(passage?.text ?? "")?.[1] ?? "").toLowerCase();
}
