import { DAY_MS } from "@/lib/input/durations";

const TREND_DAYS = 14;

/** Days since 1970, in UTC. */
export const dayOf = (time: Date): number => Math.floor(Number(time) / DAY_MS);

/** The days that a sparkline covers, ending with today. */
export function trendDays(): number[] {
  const first = dayOf(new Date()) - TREND_DAYS + 1;
  return Array.from({ length: TREND_DAYS }, (_, index) => first + index);
}
