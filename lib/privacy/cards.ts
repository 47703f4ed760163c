import { type DigitGroup, digitRuns, digitsIn, replaceRuns } from "./digit-runs";

const MASK = "[card number]";
export const FEWEST_CARD_DIGITS = 13;
const MOST_CARD_DIGITS = 19;

/** Underscores count as breaks, for a key such as `card_number`. */
export const ABOUT_A_CARD =
  /(?<![a-z])(?:card(?:s|_?n\w+)?|visa|mastercard|amex|american express|cc_?num\w*)(?![a-z])/i;

function passesLuhn(digits: string): boolean {
  const doubled = [...digits].reverse().map((digit, index) => Number(digit) * (1 + (index % 2)));
  return doubled.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

const isCardNumber = (digits: string): boolean =>
  digits.length >= FEWEST_CARD_DIGITS && /^(?:[3-6]|2[2-7]|8[12])/.test(digits) && passesLuhn(digits);

/** A phone number, an amount, or the digits after a decimal point. */
const isOtherNumber = (text: string, { start }: DigitGroup): boolean =>
  /(?:[+$€£]|\d\.)$/.test(text.slice(Math.max(0, start - 2), start));

/** A list of round prices passes the check digit one time in ten, so written digits must be grouped as on a card. */
function isLaidOutAsCard(groups: DigitGroup[]): boolean {
  if (groups.some(({ spoken }) => spoken)) return true;
  const layout = groups.map(({ digits }) => digits.length).join();
  const isRound = groups.every(({ digits }) => digits.endsWith("0"));
  return /^(?:\d+|8,8|[12](?:,[12])+)$/.test(layout) || (!isRound && /^(?:4,4,4,\d(?:,3)?|4,6,[45])$/.test(layout));
}

/** An expiry date and a security code often follow in the same breath, so the whole run goes. */
function holdsCard(text: string, run: DigitGroup[]): boolean {
  return run.some((first, from) => {
    if (isOtherNumber(text, first)) return false;
    let digits = "";
    for (const [index, group] of run.slice(from, from + MOST_CARD_DIGITS).entries()) {
      digits += group.digits;
      if (digits.length > MOST_CARD_DIGITS) return false;
      if (isCardNumber(digits) && isLaidOutAsCard(run.slice(from, from + index + 1))) return true;
    }
    return false;
  });
}

/** What the rest of a call tells: that a card was asked for, and the pieces of one that was read out over turns. */
export type CardHints = { asked?: boolean; pieces?: Set<string> };

/** Where a card is being talked about, a number of its length goes even if a misheard digit fails the check. */
export function withoutCards(text: string, { asked, pieces }: CardHints = {}): string {
  const cards = digitRuns(text).filter((run) => {
    const digits = digitsIn(run);
    const isPlain = !run.some((group) => isOtherNumber(text, group));
    if (isPlain && pieces?.has(digits)) return true;
    if (digits.length < FEWEST_CARD_DIGITS) return false;
    const start = run[0]?.start ?? 0;
    const isExpected = asked || ABOUT_A_CARD.test(text.slice(Math.max(0, start - 40), start));
    return holdsCard(text, run) || (isExpected && isPlain);
  });
  return replaceRuns(text, cards, MASK);
}

const JSON_VALUE = /("(?:[^"\\]|\\.)*"\s*:\s*)?(?:"((?:[^"\\]|\\.)*)"|(\d[\d.]*))|[^"\d]+/g;

/** The same for JSON text, which stays JSON and otherwise byte for byte. */
export function jsonWithoutCards(json: string, pieces?: Set<string>): string {
  if (!/^\s*[[{"]/.test(json)) return withoutCards(json, { pieces });
  return json.replace(JSON_VALUE, (whole: string, key = "", text?: string, number?: string) => {
    // An escape such as \n would hide the start of the number after it.
    const parts = (text ?? number ?? "").split(/(\\u\w{4}|\\.)/);
    const kept = parts.map((part) => withoutCards(part, { asked: ABOUT_A_CARD.test(key), pieces })).join("");
    return kept === parts.join("") ? whole : `${key}"${kept}"`;
  });
}
