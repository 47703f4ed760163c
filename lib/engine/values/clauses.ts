import type { FoundValue } from "./value";

export type Sentence = { text: string; start: number };

/** The words that go with one value. */
export type Clause = {
  value: FoundValue;
  /** The words before it. In "pads are $285 for a sedan and $340 for an SUV", both values have the same lead. */
  lead: string;
  trail: string;
  /** Only the words between this value and the one before. */
  ownLead: string;
  sentence: Sentence;
};

const SENTENCE_END =
  /(?<=[.!?]["”)]?)(?<!\b(?:Dr|Mr|Mrs|Ms|St|Rs|No|[Aa]pprox|vs|incl|e\.g|i\.e)\.|\.\.|^\s{0,4}\d\d?\.)\s+(?![a-z]{1,4}\b(?<=[ap]\.m\.\s+[a-z]+))|\n\s*/gm;
const BREAK = /[;|]|,(?!\d)|\s(?:and|but|or|while|whereas|plus|versus|otherwise)\s|\s\/\s|\(/gi;

/** "$140 for the deadbolt is $205" has no break, and still names the first value. */
const BEFORE_A_RESULT = /^ for .{1,60}?(?= (?:is|makes|comes to|totals|brings)\b)/;

const NAME_IN_BRACKETS = /(\([^(),;]*), $/;

export function sentencesOf(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  let start = 0;
  for (const match of text.matchAll(SENTENCE_END)) {
    sentences.push({ text: text.slice(start, match.index).trimEnd(), start });
    start = match.index + match[0].length;
  }
  sentences.push({ text: text.slice(start), start });
  return sentences.filter((sentence) => sentence.text !== "");
}

/** Splits the words between two values into the first one's trail and the second one's lead. */
function splitGap(gap: string, nextEndsAPhrase: boolean): [string, string] {
  // The comma of "$27 (gluten-free, $36)" joins a name to its price.
  const breaks = [...(nextEndsAPhrase ? gap.replace(NAME_IN_BRACKETS, "$1") : gap).matchAll(BREAK)];
  // "$49 for parts and labor, and alignment is": a comma parts clauses more surely than "and" does.
  const commas = breaks.filter(([mark]) => /[;|,]/.test(mark));
  const startsWithBreak = breaks[0] && gap.slice(0, breaks[0].index).trim() === "" && breaks[0][0] !== "(";
  const continues = /^,? (?:which|including|that includes)\b/.test(gap);
  const chosen = startsWithBreak && !continues ? breaks[0] : ((continues ? commas.at(-1) : commas[0]) ?? breaks.at(-1));
  const at = chosen?.index ?? BEFORE_A_RESULT.exec(gap)?.[0].length ?? 0;
  return [gap.slice(0, at), gap.slice(at)];
}

/** Enough words on either side of a value to name its subject; a bound keeps run-on text linear. */
const REACH = 240;

function clausesOfKind(text: string, sentence: Sentence, values: FoundValue[]): Clause[] {
  let ownLead = text.slice(sentence.start, values[0]?.start).slice(-REACH);
  let lead = "";
  return values.map((value, index) => {
    const next = values[index + 1];
    const gap = text.slice(value.end, next?.start ?? sentence.start + sentence.text.length);
    const [trail, nextLead] = next ? splitGap(gap, /[);]/.test(text.charAt(next.end))) : [gap, ""];
    const isBare = !/[\p{L}\d]/u.test(
      ownLead.replace(/\b(?:and|or|but|then|about|around|just|only|it['’]s|it is)\b/gi, ""),
    );
    lead = isBare ? lead : ownLead;
    const clause = { value, lead, trail: trail.slice(0, REACH), ownLead, sentence };
    ownLead = nextLead.slice(-REACH);
    return clause;
  });
}

/** Shares out each sentence's words among its values of one kind. Values of other kinds stay part of those words. */
export function clausesOf(text: string, values: FoundValue[]): Clause[] {
  if (values.length === 0) return [];
  let next = 0;
  return sentencesOf(text)
    .flatMap((sentence) => {
      const byKind = new Map<string, FoundValue[]>();
      for (
        let value = values[next];
        value && value.start < sentence.start + sentence.text.length;
        value = values[++next]
      ) {
        const kind = value.kind === "count" || value.kind === "measure" ? `${value.kind} ${value.unit}` : value.kind;
        byKind.get(kind)?.push(value) ?? byKind.set(kind, [value]);
      }
      return [...byKind.values()].flatMap((ofKind) => clausesOfKind(text, sentence, ofKind));
    })
    .sort((a, b) => a.value.start - b.value.start);
}
