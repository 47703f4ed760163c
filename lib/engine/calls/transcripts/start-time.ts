import { DateTime } from "luxon";
import { CallError } from "@/lib/engine/calls/call-error";

const ZONED = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/;
const SLASHED = /^(\d\d?)[/-](\d\d?)[/-](\d{4}|\d\d)\b/;
const DAYS = ["y/M/d", "y-M-d", "y.M.d", "d.M.y", "d MMM y", "d MMMM y", "MMM d y", "MMMM d y", "d-MMM-y"];
const CLOCK =
  /(?:[ T]|^)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(?:UTC|GMT|Z)? ?([+-]\d\d:?(?:\d\d)?)?$/i;
const OPTIONS = { zone: "UTC", setZone: true, locale: "en-US" };

function dayIn(text: string, written: string): DateTime | undefined {
  const [, first = 0, second = 0, year = 0] = SLASHED.exec(text)?.map(Number) ?? [];
  if (year) {
    if (first <= 12 && second <= 12 && first !== second)
      throw new CallError(
        `the date "${written}" could have its day or its month first. Write it year first, as 2027-01-31`,
      );
    const [month, day] = first > 12 ? [second, first] : [first, second];
    return DateTime.utc(year < 100 ? 2000 + year : year, month, day);
  }
  const words = text.replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]* |(?<=\d)(?:st|nd|rd|th)\b| at$/gi, "");
  const days = DAYS.map((format) => DateTime.fromFormat(words, format.replace("y", "yyyy"), OPTIONS));
  return days.find((day) => day.isValid);
}

function spelledOut(written: string): DateTime | undefined {
  const text = written.replace(/,? +|\s/g, " ");
  const clock = CLOCK.exec(text);
  const day = dayIn(text.slice(0, clock?.index), written);
  if (!clock || !day) return day;
  const [, hours, minutes, seconds = "00", half, offset = "Z"] = clock;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return DateTime.fromISO(
    `${day.toISODate()}T${String(hour).padStart(2, "0")}:${minutes}:${seconds}${offset}`,
    OPTIONS,
  );
}

/** A time as ISO. One that names no zone is taken as UTC, which leaves the caller's own zone open. */
export function startTime(given: string | number): string {
  const written = String(given).trim();
  const sinceEpoch = /^(?:(\d{10}(?:\.\d+)?)|\d{13})$/.exec(written);
  let time: DateTime | undefined = sinceEpoch
    ? DateTime.fromMillis(Math.round(Number(written) * (sinceEpoch[1] ? 1000 : 1)), OPTIONS)
    : DateTime.fromISO(/^\d{4}-?\d\d-?\d\d/.test(written) ? written : "", OPTIONS);
  if (time.isValid && ZONED.test(written)) return written;
  if (!time.isValid) time = written.length <= 60 ? spelledOut(written) : undefined;
  const iso = time?.toISO({ suppressMilliseconds: true });
  if (!iso) throw new CallError(`the time "${written.slice(0, 60)}" cannot be read. Write it as 2027-01-31 09:30:00`);
  return iso;
}

/** A line's time may be only a time of day, or seconds into the call. */
export function hasDate(time: unknown): time is string | number {
  return /^\d{10}|\d{4}[-/.]\d\d?[-/.]\d|\d[-/.]\d\d?[-/.]\d\d|[a-z]{3}.{0,12}\d{4}/i.test(String(time).slice(0, 60));
}
