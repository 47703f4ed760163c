import type { Fact } from "@/lib/engine/knowledge/knowledge";
import type { ValueKind } from "@/lib/engine/values/value";

/** A question that the knowledge answers with `fact`'s value. */
export type Question = { text: string; fact: Fact };

/** The first way of each is the plainest. */
const WAYS_TO_ASK: Partial<Record<ValueKind, ((subject: string) => string)[]>> = {
  amount: [
    (subject) => `How much ${isOrAre(subject)} the ${subject}?`,
    (subject) => `What do you charge for the ${subject}?`,
    (subject) => `Could you tell me the price of the ${subject}?`,
    (subject) => `I'd like to know the cost of the ${subject}.`,
  ],
  time: [
    (subject) => (NAMES_HOURS.test(subject) ? `What are your ${subject}?` : `What are the hours for ${subject}?`),
    (subject) => `Could you tell me ${NAMES_HOURS.test(subject) ? "your" : "the times for"} ${subject}?`,
  ],
  date: [(subject) => `What is the date for the ${subject}?`, (subject) => `When ${isOrAre(subject)} the ${subject}?`],
  duration: [
    (subject) => `How long ${isOrAre(subject)} the ${subject}?`,
    (subject) => `Could you tell me the length of the ${subject}?`,
  ],
  phone: [
    (subject) => `What is the phone number for ${subject}?`,
    (subject) => `Which number do I call for ${subject}?`,
  ],
  address: [(subject) => `What is the address for ${subject}?`, (subject) => `Where can I find ${subject}?`],
};
const ANY_KIND = [
  (subject: string): string => `What ${isOrAre(subject)} the ${subject}?`,
  (subject: string): string => `Could you tell me the ${subject}?`,
];
const NAMES_HOURS = /hours|times/;
/** Letters, digits and the marks that a name may hold. An arrow or a bracket is a note, which nobody would say. */
const SAYABLE = /^[\p{L}\d][\p{L}\p{M}\d '’&/.+-]*$/u;
/** With one of these, the words are a piece of a sentence and not the name of a thing. */
const PART_OF_A_SENTENCE =
  /\b(?:we|you|I|they|it|is|are|was|were|has|have|must|can|will|should|if|when|that|which|each|please)\b|^(?:and|or|up to)\b|\b(?:at|to|of|for|in|on|by|from|with|and|or|about|after)$/i;

function isOrAre(subject: string): string {
  const head = subject.split(/ (?:for|of|on|in|with) /)[0] ?? subject;
  return /[^sui]s$/.test(head) ? "are" : "is";
}

/** A column heading that only names the kind of value adds nothing to the question. */
const PLAIN_HEADING = /^(prices?|costs?|fees?|rates?|amounts?|times?|hours|durations?|values?|phone|address)\b/i;
const LONGEST_SUBJECT_WORDS = 8;

/** One question for each fact with a clear subject. Labelled facts come first, as they read most naturally. */
export function questionsFrom(facts: Fact[]): Question[] {
  const questions = new Map<string, Question>();
  for (const fact of facts.toSorted((a, b) => Number(b.labelled) - Number(a.labelled))) {
    const [text] = waysToAsk(fact);
    if (text && !questions.has(text)) questions.set(text, { text, fact });
  }
  return [...questions.values()];
}

/** Ways to ask for the fact. There are none where its words name nothing that a caller would ask about. */
export function waysToAsk({ subject, qualifier, bound, value }: Fact): string[] {
  if (bound === "limit" || value.kind === "number") return [];
  const days = value.kind === "time" && /^we(?: are|['’]re)? open (?:on )?(\S.*?)(?: from)?$/i.exec(subject)?.[1];
  if (days) return isAName(days) ? [`What are your hours ${days}?`, `When are you open ${days}?`] : [];
  // A sentence's subject comes with its article and its verb: "A refill takes", "Our address is".
  const named = spoken(subject)
    .replace(/^(the|an?|our) /i, "")
    .replace(/ (is|are|costs?|takes?|lasts?)( about| only)?$/, "");
  const variant = qualifier && !PLAIN_HEADING.test(qualifier) ? spoken(qualifier) : null;
  if (!isAName(named) || (variant && !isAName(variant))) return [];
  if (!qualifier && PLAIN_HEADING.test(named) && /^\w+( number)?$/.test(named))
    return [`What ${isOrAre(named)} your ${named}?`, `Could you tell me your ${named}?`];
  return (WAYS_TO_ASK[value.kind] ?? ANY_KIND).map((ask) =>
    variant
      ? ask(named).replace(
          /[.?]$/,
          (end) => `, ${/^(per|for|with|without) /.test(variant) ? "" : "for "}${variant}${end}`,
        )
      : ask(named),
  );
}

function isAName(words: string): boolean {
  return SAYABLE.test(words) && !PART_OF_A_SENTENCE.test(words) && words.split(/\s+/).length <= LONGEST_SUBJECT_WORDS;
}

/** Without the capital that starts a label, but with those of names such as "SUV" and "Monday". */
function spoken(label: string): string {
  return label.replace(/^\p{Lu}(?=\p{Ll})(?!(?:on|ues|ednes|hurs|ri|atur|un)day)/u, (letter) => letter.toLowerCase());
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
