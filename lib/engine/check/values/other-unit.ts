import type { Claim } from "./claims";
import { periodsIn } from "./periods";

/** What else than a period a price may be per. Units of one row exclude each other, and the names of one unit share a string. */
const KINDS = [
  ["minute min", "hour hr"],
  ["kilo kilogram kg", "pound lb", "ounce oz", "ton tonne"],
  ["mile", "kilometre kilometer km", "foot ft", "yard yd", "metre meter"],
  ["gallon gal", "litre liter"],
  ["person head guest adult", "couple", "table", "family", "group"],
].map((units) => units.map((names) => names.split(" ")));
const PER = new RegExp(String.raw`(?:\b(?:per|an?) |/ ?)(${KINDS.flat(2).join("|")})\b`, "gi");

type Unit = { text: string; kind: unknown; unit: unknown };

function unitsIn(words: string): Unit[] {
  const periods = periodsIn(words).map(({ text, period }) => ({ text, kind: "period", unit: period }));
  const others = [...words.matchAll(PER)].map(([text, name = ""]) => {
    const isIt = (names: string[]): boolean => names.includes(name.toLowerCase());
    const kind = KINDS.find((units) => units.some(isIt));
    return { text, kind, unit: kind?.find(isIt) };
  });
  return [...periods, ...others];
}

/** "$45 per hour" for a price whose label says per night: the words of each, when they differ. */
export function otherUnit({ trail }: Claim, label: string): { said: string; listed: string } | null {
  for (const said of unitsIn(trail.split(" ").slice(0, 3).join(" "))) {
    const listed = unitsIn(label).filter(({ kind }) => kind === said.kind);
    if (listed[0] && listed.every(({ unit }) => unit !== said.unit)) return { said: said.text, listed: listed[0].text };
  }
  return null;
}
