import type { Claim } from "./claims";

/** What a price may be per, each under its first name. */
const UNITS = [
  "hour hr",
  "day dai night",
  "week wk",
  "month mo",
  "year yr annum",
  "stay",
  "minute min",
  "kilo kilogram kg",
  "pound lb",
  "ounce oz",
  "mile",
  "kilometre kilometer km",
  "foot ft",
  "yard yd",
  "metre meter",
  "gallon gal",
  "litre liter",
].map((names) => names.split(" "));
const SAME = Object.fromEntries(UNITS.flatMap((names) => names.map((name) => [name, names[0]])));
const PERIOD = new RegExp(
  String.raw`(?:\bper |\ban? |/ ?|\beach )(${UNITS.flat().join("|")})\b|\b(hour|dai|night|week|month|year)ly\b`,
  "gi",
);

export function periodsIn(words: string): { text: string; period: string }[] {
  return [...words.matchAll(PERIOD)].map(([text, after, suffixed]) => {
    const name = (after ?? suffixed ?? "").toLowerCase();
    return { text: text.trim(), period: SAME[name] ?? name };
  });
}

export const withoutPeriods = (words: string): string => words.replace(PERIOD, " ");

/** "$45 per hour" for a price whose label says per night: the words of each, when they differ. */
export function otherPeriod({ value, trail }: Claim, label: string): { said: string; listed: string } | null {
  const [said] = value.kind === "amount" ? periodsIn(trail.split(" ").slice(0, 3).join(" ")) : [];
  const listed = said ? periodsIn(label) : [];
  const [first] = listed;
  return said && first && listed.every(({ period }) => period !== said.period)
    ? { said: said.text, listed: first.text }
    : null;
}

/** "$30 each", "$30 a bag" or "$30 per night". */
export function isRate({ lead, trail }: Claim): boolean {
  return (
    /^ ?(?:each\b|apiece|per\b|an? (?!total)\p{L}+|\/)/iu.test(trail) ||
    /\beach\b(?!.*\b(?:so|comes? to|makes)\b)/i.test(lead)
  );
}
