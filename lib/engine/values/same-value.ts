import type { Meaning } from "./value";

/** People convert units loosely: 50 lb is "23 kg", and a month is "30 days" or "four weeks". */
const CONVERSION_TOLERANCE = 0.02;

const WEEK = 10_080;
const MONTH = 43_800;

export function sameUnit(a: Meaning, b: Meaning): boolean {
  if (a.country && b.country) return a.country === b.country;
  if (!a.unit || !b.unit) return true;
  // One side may leave out the country or area code.
  return a.kind === "phone" ? a.unit.endsWith(b.unit) || b.unit.endsWith(a.unit) : a.unit === b.unit;
}

function sameReading(a: Meaning, x: number, b: Meaning, y: number): boolean {
  if (a.kind === "date" && (x < 100 || y < 100)) return x % 100 === y % 100;
  const isInWeeksAndMonths = [a.scale, b.scale].includes(WEEK) && [a.scale, b.scale].includes(MONTH);
  const weeksIn = ({ scale }: Meaning, minutes: number): number =>
    scale === MONTH ? (minutes / MONTH) * 4 : minutes / WEEK;
  if (isInWeeksAndMonths && weeksIn(a, x) === weeksIn(b, y)) return true;
  const converted = a.scale !== b.scale && (a.kind === "measure" || Math.max(a.scale ?? 0, b.scale ?? 0) > WEEK);
  return Math.abs(x - y) <= Math.abs(y) * (converted ? CONVERSION_TOLERANCE : 1e-9);
}

/** Whether the two mean the same, however each is written. A bare number equals an amount or a count of its size. */
export function sameValue(a: Meaning, b: Meaning): boolean {
  const kinds = [a.kind, b.kind];
  const comparable =
    a.kind === b.kind || (kinds.includes("number") && (kinds.includes("amount") || kinds.includes("count")));
  if (!comparable || !sameUnit(a, b)) return false;
  const overlap = (xs: number[], ys: number[]): boolean => xs.some((x) => ys.some((y) => sameReading(a, x, b, y)));
  if (!overlap(a.readings, b.readings)) return false;
  return a.upper && b.upper ? overlap(a.upper, b.upper) : a.upper === b.upper;
}

/** A range's two ends, or else the value itself. */
export function endsOf(value: Meaning): Meaning[] {
  const { upper, ...low } = value;
  return upper ? [low, { ...low, readings: upper }] : [value];
}
