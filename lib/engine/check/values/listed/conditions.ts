import { DateTime } from "luxon";
import { localDays } from "@/lib/engine/check/clock";
import { preferring } from "@/lib/engine/check/values/best-fit";
import { QUESTION } from "@/lib/engine/check/values/mentions";
import type { Case } from "@/lib/engine/check/values/standing";
import { monthSpans } from "@/lib/engine/values/dates";
import { findValues } from "@/lib/engine/values/find-values";
import type { Entry } from "./entry";

const BEGINS = /\b(?:from|starting(?: on| from)?|as of|effective(?: from| on)?|since|beginning|(after))\W+(?:the )?$/i;
const ENDS = /\b(?:until|till|through|up to|ends?(?: on)?|expires?(?: on)?|(before))\W+(?:the )?$/i;

/** Whether a fact that its document dates holds on a day. Null for a fact with no dates. */
function holdsOn({ fact }: Entry, day: DateTime): boolean | null {
  const words = `${fact.section.at(-1) ?? ""} ; ${fact.subject} ; ${fact.qualifier ?? ""}`;
  const limits = /\d{4}/.test(words) ? findValues(words) : [];
  const holds = limits.flatMap(({ kind, readings: [reading = 0], unit: year, start }) => {
    const limit = DateTime.utc(Number(year), Math.floor(reading / 100), reading % 100);
    if (kind !== "date" || !limit.isValid) return [];
    const [begins, ends] = [BEGINS, ENDS].map((cue) => cue.exec(words.slice(0, start)));
    if (begins) return begins[1] ? day > limit : day >= limit;
    return ends ? (ends[1] ? day < limit : day <= limit) : [];
  });
  return holds.length > 0 ? holds.every(Boolean) : null;
}

const ANOTHER_DAY = /\b(?:from|until|after|before|starting|will|was|used to|goes up|going up|next|then)\b/i;

/** Leaves out the facts that do not hold on the day of the call, unless the call speaks of another day. */
export function inForce({ claim, mentions, evidence }: Case, entries: Entry[]): Entry[] {
  if (!entries.some(({ fact }) => /\d{4}/.test(fact.citation.text + fact.section.at(-1)))) return entries;
  const clock = evidence.clock();
  const isOfAnotherDay =
    ANOTHER_DAY.test(claim.sentence.text) || mentions[QUESTION]?.measures.some(({ kind }) => kind === "date");
  const { now } = clock;
  const [month, other] = monthSpans(claim.sentence.text).map(({ readings }) => Math.floor((readings[0] ?? 0) / 100));
  const isOfAMonth =
    month &&
    !other &&
    !/\b(?:from|until|after|before|starting|was|\d)/i.test(claim.sentence.text.replace(claim.value.text, ""));
  if (!now || (isOfAnotherDay && !isOfAMonth)) return entries;
  const days = isOfAMonth ? [DateTime.utc(now.year + Number(month < now.month), month, 15)] : localDays(now, clock);
  return preferring(entries, (entry) => days.some((day) => holdsOn(entry, day) !== false));
}
