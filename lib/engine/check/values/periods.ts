import type { Claim } from "./claims";

const PERIOD =
  /(?:\bper |\ban? |\/ ?|\beach )(hour|hr|day|night|week|wk|month|mo|year|yr|stay)\b|\b(hour|dai|night|week|month|year)ly\b/gi;
const SAME: Record<string, string> = { hr: "hour", dai: "day", night: "day", wk: "week", mo: "month", yr: "year" };

export function periodsIn(words: string): { text: string; period: string }[] {
  return [...words.matchAll(PERIOD)].map(([text, after, suffixed]) => {
    const name = (after ?? suffixed ?? "").toLowerCase();
    return { text: text.trim(), period: SAME[name] ?? name };
  });
}

export const withoutPeriods = (words: string): string => words.replace(PERIOD, " ");

/** "$30 each", "$30 a bag" or "$30 per night". */
export function isRate({ lead, trail }: Claim): boolean {
  return (
    /^ ?(?:each\b|apiece|per\b|an? (?!total)\p{L}+|\/)/iu.test(trail) ||
    /\beach\b(?!.*\b(?:so|comes? to|makes)\b)/i.test(lead)
  );
}
