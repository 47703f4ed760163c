import type { Claim } from "@/lib/engine/check/values/claims";
import { endMeant } from "@/lib/engine/check/values/compare";
import { QUESTION } from "@/lib/engine/check/values/mentions";
import type { Case } from "@/lib/engine/check/values/standing";
import { WEEKDAYS } from "@/lib/engine/check/values/terms";
import { sameValue } from "@/lib/engine/values/same-value";
import type { Entry } from "./entry";
import type { FactIndex } from "./fact-index";

export function isOpeningOrClosing({ own, fact }: Entry): boolean {
  return !fact.value.upper && (own.has("open") || own.has("close"));
}

/** "Open 8 to 6" joins two facts, when the document gives opening and closing apart. */
export function separateHours({ value }: Claim, index: FactIndex): Entry[] {
  return value.kind === "time" && value.upper
    ? (index.shelves.get("time")?.entries.filter(isOpeningOrClosing) ?? [])
    : [];
}

/** The claim gives opening hours, or one end of them. */
export function statesHours({ claim, conversation }: Case): boolean {
  const question = conversation.caller(0).text;
  if (claim.value.kind !== "time" || !/\b(?:open|clos|hours)/i.test(`${claim.sentence.text} ${question}`)) return false;
  return claim.value.upper !== undefined || endMeant(claim, question) !== null;
}

/** The days that the hours are given for. After "no, we're closed then", they are not the day that was asked about. */
export function daysMeant({ mentions, conversation }: Case): string[] {
  const deniesTheDay = /^\W*no\b|\bclosed\b|\bnot open\b/i.test(conversation.agent(0).text);
  const near = deniesTheDay ? mentions.slice(0, 1) : mentions.slice(0, QUESTION + 1);
  return near.map(({ terms }) => WEEKDAYS.filter((day) => terms.has(day))).find((days) => days.length > 0) ?? [];
}

/** "Monday to Saturday, 8 to 6" is wrong when Saturday has hours of its own. */
export function dayWithOtherHours({ claim, mentions }: Case, entries: Entry[]): Entry | undefined {
  if (claim.value.kind !== "time" || !claim.value.upper) return undefined;
  const ranges = entries.filter(({ value }) => value.upper);
  const agreeing = ranges.filter(({ value }) => sameValue(value, claim.value));
  const uncovered = WEEKDAYS.filter((day) => mentions[0]?.terms.has(day) && !agreeing.some(({ own }) => own.has(day)));
  return ranges.find(({ own }) => uncovered.some((day) => own.has(day)));
}
