import { asClockTime } from "./bare-numbers";
import type { FoundValue, Meaning } from "./value";

const JOINS = /^\s*(?:[-–—]|to|until|till|through)\s*$/i;
const RANGED = new Set(["amount", "time", "date", "duration", "measure", "percentage", "count", "number"]);

/** In "2 to 3 hours", the bare end takes the unit of the other. */
function like(model: Meaning, end: Meaning): Meaning | null {
  if (end.kind === model.kind) return end;
  if (end.kind !== "number" || model.kind === "date") return null;
  if (model.kind === "time") return asClockTime(end);
  return { ...model, readings: end.readings.map((reading) => reading * (model.scale ?? 1)) };
}

function rangeOf(text: string, first: FoundValue, second: FoundValue): FoundValue | null {
  const gap = text.slice(first.end, second.start);
  const isBetween = gap === " and " && /between $/i.test(text.slice(Math.max(0, first.start - 8), first.start));
  const isRoughly = gap === " or " && first.kind === "number" && second.kind === "duration";
  if (first.upper || !(isBetween || isRoughly || JOINS.test(gap))) return null;
  // "Package 2 - $49" is a label and its price.
  if (first.kind === "number" && /^\s+[-–—]\s+$/.test(gap) && second.kind === "amount") return null;
  const model = first.kind === "number" ? second : first;
  const [low, high] = [like(model, first), like(model, second)];
  if (!low || !high || !RANGED.has(model.kind)) return null;
  const mayWrap = ["time", "date", "number"].includes(model.kind);
  if (!mayWrap && Math.min(...low.readings) >= Math.max(...high.readings)) return null;
  const { start } = first;
  return { ...low, upper: high.readings, text: text.slice(start, second.end), start, end: second.end };
}

export function joinRanges(text: string, values: FoundValue[]): FoundValue[] {
  const joined: FoundValue[] = [];
  for (const value of values) {
    const previous = joined.at(-1);
    const range = previous && rangeOf(text, previous, value);
    if (range) joined.pop();
    joined.push(range ?? value);
  }
  return joined;
}
