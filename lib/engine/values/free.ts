import type { FoundValue } from "./value";

const FREE =
  /(?<=(?:\bis|\bare|['’]s|['’]re|\bbe|\bcomes?) (?:completely |totally |absolutely |always |also )?)(?:free|complimentary|on the house|on us)\b(?! (?:to|on|with|over|if|when|at|from|after|during|until|up to|within|for (?:orders|members|the first|under|children|kids))\b)|(?<=\b(?:offer|provide) (?:a )?)(?:free|complimentary)(?= \p{L})/giu;
const NO_CHARGE =
  /(?<=\bthere(?: is|['’]s) |\bat )no (?:(?:additional|extra) )?(?:charge|fee|cost)\b(?! (?:if|when|within|up to))|\b(?:(?:do|does|won)(?:n?['’]t| not) (?:cost|charge)(?: you)?(?: anything| a thing| extra)?(?= for |[.!,])|costs? (?:you )?nothing)/gi;

/** "Parking is free" states a price. */
export function freeValues(text: string): FoundValue[] {
  return [...text.matchAll(FREE), ...text.matchAll(NO_CHARGE)].map(({ 0: word, index }) => ({
    kind: "amount",
    readings: [0],
    text: word,
    start: index,
    end: index + word.length,
  }));
}

export function isFreeWord({ text }: FoundValue): boolean {
  return /^(?:free|complimentary|on |no |do|won|cost)/i.test(text);
}
