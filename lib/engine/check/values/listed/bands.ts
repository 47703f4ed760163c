import { isWithin } from "@/lib/engine/check/values/compare";
import type { Mention } from "@/lib/engine/check/values/mentions";
import { clausesOf } from "@/lib/engine/values/clauses";
import { monthSpans } from "@/lib/engine/values/dates";
import { findValues } from "@/lib/engine/values/find-values";
import type { Meaning } from "@/lib/engine/values/value";
import type { Entry } from "./entry";

const BELOW = /(?:\b(?:under|below|up to|less than)|[<≤]) ?$/i;
const ABOVE = /(?:\b(?:over|above|more than)|[>≥]) ?$/i;

/** The ranges that a row or column is for: "Dogs over 20 kg", "5 to 10 miles", and the season of its heading. */
function bandsOf({ fact }: Entry): Meaning[] {
  const label = `${fact.subject}; ${fact.qualifier ?? ""}`;
  const dated = `${label}; ${fact.section.at(-1) ?? ""}`;
  const dates = findValues(dated).filter(({ kind }) => kind === "date");
  const seasons = dates.length > 0 ? dates : monthSpans(dated);
  const bands = clausesOf(label, findValues(label)).flatMap(({ value, ownLead, trail }): Meaning[] => {
    if (value.upper) return [value];
    if (BELOW.test(ownLead)) return [{ ...value, readings: [0], upper: value.readings }];
    return ABOVE.test(ownLead) || trail.startsWith("+") ? [{ ...value, upper: [Infinity] }] : [];
  });
  return [...bands, ...seasons];
}

const MAX_BANDED = 30;

/** Keeps the entries whose band holds the nearest measure that was said, such as the dog's weight. */
export function inBand(entries: Entry[], mentions: Mention[]): Entry[] {
  if (entries.length < 2 || entries.length > MAX_BANDED) return entries;
  for (const said of mentions.flatMap(({ measures }) => measures)) {
    const holding = entries.filter((entry) =>
      bandsOf(entry).some((band) => band.kind === said.kind && isWithin(said, band)),
    );
    if (holding.length > 0) return holding;
  }
  return entries;
}
