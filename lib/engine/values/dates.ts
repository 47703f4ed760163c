import type { Meaning, Pattern } from "./value";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const ORDINALS =
  "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth".split(
    " ",
  );
const ORDINAL = String.raw`\d\d?(?:st|nd|rd|th)|(?:[23]0[ -])?(?:${ORDINALS.join("|")})|thirtieth`;
const YEAR = String.raw`(?:,? ((?:19|20)~?\d\d)\b)?`;

function dayOf(written: string): number {
  const word = written.toLowerCase().replace(/^\d+[ -]?/, "");
  return word === "thirtieth" ? 30 : (Number.parseInt(written, 10) || 0) + ORDINALS.indexOf(word) + 1;
}

/** Month 0 stands for a day whose month was not said. */
function date(monthsAndDays: [number, number][], year?: string): Meaning | null {
  const readings = monthsAndDays
    .filter(([month, day]) => month <= 12 && day >= 1 && day <= 31)
    .map(([month, day]) => month * 100 + day);
  return readings.length > 0 ? { kind: "date", readings, unit: year?.replace("~", "").padStart(4, "20") } : null;
}

function namedDate(month: string, day: string, year?: string): Meaning | null {
  if (month === "may" && /^\d+$/.test(day)) return null; // "those 2 may differ"
  return date([[MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1, dayOf(day)]], year);
}

const MONTH_SPAN = new RegExp(String.raw`\b${MONTH}\b(?: ?(?:[-–—]|to|through) ?${MONTH}\b)?`, "gi");
const LAST_DAY_OF_ANY_MONTH = 28;

/** "In July" and "June to August", as the dates that they span. They choose a season, and are no claim. */
export function monthSpans(text: string): Meaning[] {
  return [...text.matchAll(MONTH_SPAN)].flatMap(({ 0: written, 1: first = "", 2: last = first, index }) => {
    if (/^may$/i.test(written) && !/\b(?:in|for|of) $/i.test(text.slice(0, index))) return [];
    const [from = 0, to = 0] = [first, last].map((month) => MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1);
    return {
      kind: "date",
      readings: [from * 100 + 1],
      upper: [to * 100 + (first === last ? LAST_DAY_OF_ANY_MONTH : 31)],
    };
  });
}

export const DATES: Pattern[] = [
  {
    regex: /\b(\d{4})[-/](\d\d)[-/](\d\d)(?!\d)/g,
    read: ([, year, month, day]) => date([[Number(month), Number(day)]], year),
  },
  {
    regex: /(?<![\d.-])(\d\d?)(?:\/(\d\d?)\/(\d{4}|\d\d)|[.-](\d\d?)[.-](\d{4}))\b/g,
    read: (match) => {
      const [first, second] = [Number(match[1]), Number(match[2] ?? match[4])];
      return date(
        [
          [first, second],
          [second, first],
        ],
        match[3] ?? match[5],
      );
    },
  },
  {
    regex: new RegExp(String.raw`\b(${ORDINAL}|\d\d?)(?<![:.]\d\d) (?:of )?${MONTH}\b${YEAR}`, "gi"),
    read: ([, day = "", month = "", year]) => namedDate(month, day, year),
  },
  {
    regex: new RegExp(String.raw`\b${MONTH}\.? (?:the )?(${ORDINAL}|\d\d?)\b(?![:~]\d)${YEAR}`, "gi"),
    read: ([, month = "", day = "", year]) => namedDate(month, day, year),
  },
  {
    regex: new RegExp(
      String.raw`\b(?<=(?:on|for|by|until|day,?) the )(${ORDINAL})(?= of (?:this|next|the|each|every) month| at\b|[.,?!]|$)`,
      "gi",
    ),
    read: ([, day = ""]) => date([[0, dayOf(day)]]),
  },
];
