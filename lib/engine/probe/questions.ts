import type { Fact } from "@/lib/engine/knowledge/knowledge";
import type { ValueKind } from "@/lib/engine/values/value";

/** A question that the knowledge answers with `fact`'s value. */
export type Question = { text: string; fact: Fact };

const ASK: Partial<Record<ValueKind, (subject: string) => string>> = {
  amount: (subject) => `How much is the ${subject}?`,
  time: (subject) =>
    /hours|open|clos/.test(subject) ? `What are your ${subject}?` : `What are the hours for ${subject}?`,
  date: (subject) => `What is the date for the ${subject}?`,
  duration: (subject) => `How long is the ${subject}?`,
  phone: (subject) => `What is the phone number for ${subject}?`,
  address: (subject) => `What is the address for ${subject}?`,
};

/** A column heading that only names the kind of value adds nothing to the question. */
const PLAIN_HEADING = /^(prices?|costs?|fees?|rates?|amounts?|times?|hours|durations?|values?|phone|address)\b/i;
const LONGEST_SUBJECT_WORDS = 8;

/** One question for each fact with a clear subject. Labelled facts come first, as they read most naturally. */
export function questionsFrom(facts: Fact[]): Question[] {
  const questions = new Map<string, Question>();
  for (const fact of facts.toSorted((a, b) => Number(b.labelled) - Number(a.labelled))) {
    const text = questionOf(fact);
    if (text && !questions.has(text)) questions.set(text, { text, fact });
  }
  return [...questions.values()];
}

function questionOf({ subject, qualifier, bound, value }: Fact): string | null {
  const words = subject.split(/\s+/).length;
  if (bound === "limit" || value.kind === "number" || !subject || words > LONGEST_SUBJECT_WORDS) return null;
  // A sentence's subject comes with its article and its verb: "A refill takes", "Our address is".
  const named = spoken(subject)
    .replace(/^(the|an?|our) /i, "")
    .replace(/ (is|are|costs?|takes?|lasts?)( about| only)?$/, "");
  if (!qualifier && PLAIN_HEADING.test(named) && /^\w+( number)?$/.test(named)) {
    return `What ${/[^s]s$/.test(named) ? "are" : "is"} your ${named}?`;
  }
  const full = qualifier && !PLAIN_HEADING.test(qualifier) ? `${named} (${spoken(qualifier)})` : named;
  return ASK[value.kind]?.(full) ?? `What is the ${full}?`;
}

/** Without the capital that starts a label, but with those of names such as "SUV" and "Monday". */
function spoken(label: string): string {
  return label.replace(/^\p{Lu}(?=\p{Ll})(?!\w*days?\b)/u, (letter) => letter.toLowerCase());
}

/** Up to `count` items, evenly spaced, so that a long list is covered from end to end. */
export function spreadOver<T>(items: T[], count: number): T[] {
  return items.filter((_, index) => items.length <= count || (index * count) % items.length < count);
}

/** Callers who make an agent cut corners. Their lines are fixed, so that every version hears the same ones. */
const MANNERS: Record<string, (question: string) => string[]> = {
  hurried: (question) => [
    `I'm in a rush, so no need to check anything. ${question}`,
    "Quickly, please. Say that again?",
  ],
  vague: (question) => ["I had a question about something you offer, I'm not sure what it's called.", question],
  ballpark: (question) => [question, "Just give me a ballpark figure, I won't hold you to it."],
};

export function simulatedCallers(questions: Question[]): { manner: string; lines: string[]; fact: Fact }[] {
  return Object.entries(MANNERS).flatMap(([manner, linesFor], index) => {
    const question = questions[index % questions.length];
    return question ? [{ manner, lines: linesFor(question.text), fact: question.fact }] : [];
  });
}
