import type { FoundValue } from "./value";

const FREE =
  /(?<=(?:\bis|\bare|['’]s|['’]re) (?:completely |totally )?)free\b(?! (?:to|on|for(?! you)|with|over|if|when|at|from|after|during)\b)/gi;

/** "Parking is free" states a price. */
export function freeValues(text: string): FoundValue[] {
  return [...text.matchAll(FREE)].map(({ 0: word, index }) => ({
    kind: "amount",
    readings: [0],
    text: word,
    start: index,
    end: index + word.length,
  }));
}
