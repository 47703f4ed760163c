import type { Meaning, Pattern } from "./value";

const STREET =
  "street|st|avenue|ave|road|rd|boulevard|blvd|drive|dr|lane|ln|way|court|ct|place|pl|parkway|pkwy|highway|hwy|square|terrace|circle|plaza|crescent|close|trail|alley|expressway";
const NOT_IN_A_NAME =
  /\b(?:a|an|to|of|on|in|at|is|for|and|or|per|we|you|down|up|from|off|with|by|see|your|our|my|i|it|they|while|will|can|ll|moment|wheel|test|minutes?|hours?|miles?|blocks?|dollars|[ap]m)\b|.\bthe\b/i;
const NOT_THE_NAME = new RegExp(
  `\\b(?:${STREET}|rue|via|calle|avenida|quai|d[eu]s?|la|north|south|east|west|[nsew]|[ns][ew])\\b|[^a-z\\d ]`,
  "g",
);

export function address(number: string, street: string): Meaning {
  const name = street.toLowerCase().replace(NOT_THE_NAME, "").trim().split(" ")[0];
  return { kind: "address", readings: [Number(number.replace("~", ""))], unit: name || undefined };
}

export function phone(written: string): Meaning | null {
  const digits = written.replace("(0)", "").replace(/\D/g, "");
  if (digits.length < 7 || digits.length > 15) return null;
  return { kind: "phone", readings: [Number(digits.slice(-7))], unit: digits.replace(/^0+/, "") };
}

const PHONE_SHAPES = [
  String.raw`\+\d[\d ().-]{6,20}\d`,
  String.raw`(?:1[ .-]?)?(?:\(\d{3}\) ?|\d{3},?[ .-])\d{3},?[ .-]\d{4}`,
  String.raw`\(?0\d{1,4}\)?(?:[ -]\d{2,8}){1,4}`,
  String.raw`0[1-9]\d{8,9}`,
  String.raw`\d{3}-(?!\d\d00)\d{4}`,
  String.raw`(?<=(?:call|phone|reach|dial|text|contact|tel|number)\b[^\d\n]{0,30})(?<!(?:order|confirmation|account|reference|booking|tracking|policy|member|invoice) \D{0,20})\d{3,5}[ -]?\d{4,10}`,
];

export const PHONES: Pattern[] = [
  {
    regex: new RegExp(`(?=[\\d+(])(?<![\\w$€£#-]|\\d[.,:])(?:${PHONE_SHAPES.join("|")})(?!\\w|[:-]\\d)`, "gi"),
    read: ([written]) => phone(written),
  },
];

export const ADDRESSES: Pattern[] = [
  {
    regex:
      /\b(\d{1,6}),? (?:(?:Rue|Via|Calle|Avenida|Avenue|Boulevard|Quai) (?:d[eu]s? )?(?:la )?(?=\p{Lu})|(?=Broadway\b))(\p{L}+)/gu,
    read: ([, number = "", name = ""]) => address(number, name),
  },
  {
    regex: new RegExp(
      String.raw`(?<![\w$€£:.~]|\b(?:suite|unit|apt|apartment|floor|flat)\.? )(\d{1,6}(?:~\d\d)?)[a-z]?,? ((?:[\p{L}\d'’-]+ |[a-z]{1,2}\. ){1,4}?)(?:${STREET})\b`,
      "giu",
    ),
    read: (match) => {
      const [written, number = "", name = ""] = match;
      // Where names have capitals, "one other way" is no street. A transcript may have none at all.
      const isCommonNoun =
        /(?:^| )\p{Ll}\S* $/u.test(name) &&
        /\p{Lu}/u.test(match.input) &&
        !/(?:street|avenue|road|boulevard)$/i.test(written);
      return isCommonNoun || NOT_IN_A_NAME.test(name) ? null : address(number, name);
    },
  },
  {
    regex: /\b(\d{1,6})(?<=(?:located at|[Aa]ddress is|[Aa]ddress:) \d+) ((?:[A-Z][a-z]+ ){0,3}[A-Z][a-z]+)/g,
    read: ([, number = "", name = ""]) => address(number, name),
  },
];
