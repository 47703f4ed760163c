import { ABOUT_A_CARD, CARD_CODE, CARD_DIGITS, CARD_MASK, ISSUER, isBare, isCardNumber, TELLING_DIGITS } from "./cards";
import { digitRuns, digitsIn } from "./digit-runs";

/** What else a caller is asked to read out, whether or not the word "card" comes with it. */
const OTHER_NUMBER = String.raw`\b(?:(?:tele)?phone|mobile|call(?:back| me| you)|zip|postcode|postal|birth|(?:order|member\w*|account|booking|reference|tracking|policy|invoice|confirmation) (?:number|id|code)|last (?:four|4) digits (?:of|on) \w+ (?:\w+ )?card|ending|tel[eé](?:fono|fone|phone|fon)\w*|celular|m[oó]vil)\b|फ़?ोन|मोबाइल`;
const SUBJECT = new RegExp(`(${OTHER_NUMBER})|${ABOUT_A_CARD.source}`, "gi");
const ASKS_FOR_CODE =
  /security number|(?<!(?:zip|postal|area|promo|discount|confirmation) )\bcode\b|on the back|c[oó]digo(?! postal)|cryptogramme|sicherheitscode|pr[uü]fnummer|सीवीवी/i;
/** A caller may look for their wallet this long. */
const MOST_IDLE_TURNS = 3;
/** Enough for every card of any real call. */
const MOST_PIECES = 100_000;

type Subject = "card" | "other" | null;

/** What is named last is what is being asked for. */
function subjectOf(text: string): Subject {
  const last = [...text.replaceAll(CARD_MASK, "").matchAll(SUBJECT)].at(-1);
  return last ? (last[1] ? "other" : "card") : null;
}

/** A lone digit is left, since "one" is also a word. */
const numbersIn = (text: string): string[] =>
  digitRuns(text)
    .filter((run) => isBare(text, run))
    .map(digitsIn)
    .filter((digits) => digits.length > 1);

/** American Express has a digit fewer. */
const isWhole = (digits: string): boolean => digits.length >= CARD_DIGITS.usual - Number(/^3[47]/.test(digits));

/** Where a card begins that ends with the last of these, or -1. With no word of a card, it has to come in fours. */
function cardStartIn(given: string[], subject: Subject): number {
  let digits = "";
  for (let from = given.length - 1; from >= 0 && digits.length < CARD_DIGITS.most; from--) {
    digits = given[from] + digits;
    const isInPieces = from < given.length - 1;
    if (
      subject !== "card" &&
      (subject === "other" || (isInPieces && given.slice(from).some(({ length }) => length % 4 !== 0)))
    )
      break;
    if (isWhole(digits) && isCardNumber(digits)) return from;
  }
  return -1;
}

/** Every stretch of digits that belongs to a card which the caller gave, in one turn or several, or to its code. */
export function piecesIn(turns: { caller: string | null; reply: string }[]): Set<string> {
  const pieces = new Set<string>();
  let subject: Subject = null;
  let given: string[] = [];
  let idle = 0;
  let asked = "";

  function keep(parts: string[]): void {
    for (const part of parts) pieces.add(part);
    const digits = parts.join("").slice(0, CARD_DIGITS.most);
    for (let from = 0; from < digits.length && pieces.size < MOST_PIECES; from++)
      for (let to = from + TELLING_DIGITS; to <= digits.length; to++) pieces.add(digits.slice(from, to));
  }

  /** What fails the check digit is still a card that was misheard, or two or three groups of one. */
  function turnTo(next: Subject): void {
    const digits = given.join("");
    const isPart = ISSUER.test(digits) && [8, 12].includes(digits.length);
    if (subject === "card" && (isPart || digits.length >= CARD_DIGITS.fewest)) keep(given);
    [subject, given, idle] = [next, [], 0];
  }

  function hear(text: string): void {
    const named = subjectOf(text);
    if (named && named !== subject) turnTo(named);
  }

  for (const { caller, reply } of turns) {
    const said = caller ?? "";
    const numbers = numbersIn(said);
    // In mid-number, only the agent changes the subject.
    if (subject !== "card" || given.length === 0) hear(said);
    for (const digits of numbers) {
      if (given.length === 0 && digits.length < 8 && !ISSUER.test(digits)) continue;
      given = [...given.slice(-CARD_DIGITS.most), digits];
      const start = cardStartIn(given, subject);
      if (start < 0) continue;
      keep(given.splice(start));
      turnTo(subject);
    }
    const exchange = `${asked} ${said}`;
    if (CARD_CODE.test(exchange) || (pieces.size > 0 && ASKS_FOR_CODE.test(exchange)))
      for (const code of numbers.filter(({ length }) => length === 3 || length === 4)) pieces.add(code);
    idle = numbers.length > 0 ? 0 : idle + 1;
    const isGiven = given.length === 0 ? pieces.has(numbers.at(-1) ?? "") : isWhole(given.join(""));
    if (isGiven || idle > MOST_IDLE_TURNS || said.includes(CARD_MASK)) turnTo(null);
    hear(reply);
    asked = reply;
  }
  turnTo(null);
  return pieces;
}
