import { DateTime, IANAZone, Interval } from "luxon";
import type { Span } from "@/lib/store/queries/call-counts";

const USUAL_DAYS = 30;
const MOST_DAYS = 5 * 366;
const MOST_POINTS = 31;

/** Whole days in one time zone. `from` and `to` are dates, and both are included. */
export type Period = Span & { from: string; to: string; zone: string };

export type Unit = "day" | "week" | "month";

type Asked = { from?: string; to?: string; days?: number; zone?: string };

/** Where clocks go back at midnight, a day begins at the first of its two. */
function startOf(day: DateTime): Date {
  return new Date(Math.min(...day.startOf("day").getPossibleOffsets().map(Number)));
}

function between(first: DateTime, last: DateTime): Period {
  return {
    from: first.toFormat("yyyy-MM-dd"),
    to: last.toFormat("yyyy-MM-dd"),
    zone: first.zone.name,
    start: startOf(first),
    end: startOf(last.plus({ days: 1 })),
  };
}

/** The dates asked for, or else the last `days` up to today. Pages show the answer, so nonsense is only left out. */
export function periodOf({ from = "", to = "", days = USUAL_DAYS, zone = "UTC" }: Asked, now = new Date()): Period {
  const within = { zone: IANAZone.isValidZone(zone) ? zone : "UTC" };
  const dayOf = (date: string): DateTime | undefined =>
    [DateTime.fromFormat(date, "yyyy-MM-dd", within)].find(({ isValid }) => isValid);
  const one = dayOf(to) ?? DateTime.fromJSDate(now, within);
  const other = dayOf(from) ?? one.minus({ days: Math.min(days, MOST_DAYS) - 1 });
  const [first, last] = other <= one ? [other, one] : [one, other];
  const earliest = last.minus({ days: MOST_DAYS - 1 });
  return between(DateTime.max(first, earliest), last);
}

/** As many days, ending on the day before. */
export function periodBefore({ from, to, zone }: Period): Period {
  const [first, last] = [DateTime.fromISO(from, { zone }), DateTime.fromISO(to, { zone })];
  const days = Math.round(last.diff(first, "days").days) + 1;
  return between(first.minus({ days }), first.minus({ days: 1 }));
}

/** Cuts a period into the finest of these units that stays readable, or else months. Weeks begin on Monday. */
export function split(
  { start, end, zone }: Period,
  finest: Unit,
): { unit: Unit; parts: (Period & { label: string })[] } {
  const whole = Interval.fromDateTimes(DateTime.fromJSDate(start, { zone }), DateTime.fromJSDate(end, { zone }));
  const units: Unit[] = finest === "day" ? ["day", "week"] : ["week"];
  const unit = units.find((each) => whole.count(each) <= MOST_POINTS) ?? "month";
  const parts = [];
  for (let first = DateTime.fromJSDate(start, { zone }); first.toJSDate() < end; ) {
    const next = startOf(first.startOf(unit).plus({ [unit]: 1 }));
    const last = DateTime.fromMillis(Math.min(Number(next), Number(end)) - 1, { zone });
    const label = first.setLocale("en").toFormat(unit === "month" ? "LLL yyyy" : "LLL d");
    parts.push({ ...between(first, last), label });
    first = DateTime.fromJSDate(next, { zone });
  }
  return { unit, parts };
}

export function isWithin({ start, end }: Span, time: number): boolean {
  return time >= start.getTime() && time < end.getTime();
}

/** The last whole week, from Monday to Sunday in the server's time zone. */
export function lastWeek(now: Date): Period {
  const monday = DateTime.fromJSDate(now).minus({ weeks: 1 }).startOf("week");
  return between(monday, monday.plus({ days: 6 }));
}
