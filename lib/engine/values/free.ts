import type { FoundValue } from "./value";

const FREE =
  /(?<=(?:\bis|\bare|['’]s|['’]re) (?:completely |totally )?)(?:free|complimentary)\b(?! (?:to|on|for(?! you)|with|over|if|when|at|from|after|during)\b)/gi;
const NO_CHARGE = /(?<=\bthere(?: is|['’]s) )no (?:(?:additional|extra) )?(?:charge|fee|cost)(?= for )/gi;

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
  return /^(?:free|complimentary|no \w.*)$/i.test(text);
}
