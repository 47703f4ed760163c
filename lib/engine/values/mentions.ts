import { LRUCache } from "lru-cache";
import { findValues } from "./find-values";
import { sameValue } from "./same-value";
import type { FoundValue } from "./value";

// The same prompts and earlier replies are searched again for every wrong answer.
const valuesIn = new LRUCache<string, FoundValue[]>({
  maxSize: 5_000_000,
  sizeCalculation: (_, text) => text.length + 100,
  memoMethod: (text) => findValues(text),
});

/** Where the text holds the value that `written` names, however each is spelled. */
export function mentionsOf(written: string, text: string): FoundValue[] {
  const [wanted] = valuesIn.memo(written);
  return wanted ? valuesIn.memo(text).filter((value) => sameValue(value, wanted)) : [];
}

/** The sentence or line around an offset, as a slice of the text. */
export function sentenceAround(text: string, offset: number): { start: number; end: number } {
  let start = 0;
  for (const stop of text.matchAll(/(?<=[.!?])(?<!\b[ap]\.m\.) +(?=[^a-z\d])|\n+/g)) {
    if (stop.index > offset) return { start, end: stop.index };
    start = stop.index + stop[0].length;
  }
  return { start, end: text.length };
}
