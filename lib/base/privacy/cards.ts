import { asWholeNumbers, type DigitGroup, digitRuns, digitsIn, replaceRuns } from "./digit-runs";

export const CARD_MASK = "[card number]";
export const CARD_DIGITS = { fewest: 13, usual: 16, most: 19 };
/** Fewer digits of a card than this are as likely to be a price. */
export const TELLING_DIGITS = 4;

const OTHER_CARDS = "gift|member|membership|loyalty|rewards|library|insurance|id|sim|key";
const CARD_IN_OTHER_LANGUAGES =
  "tarjeta|cart[aã]o|carte|carta di credito|(?:kredit)?karte(?:nnummer)?|creditcard|kaart(?:nummer)?|kartu|rupay|карт[аыуе]|कार्ड|কার্ড|கார்டு|కార్డ్|بطاقة|کارڈ|カード|卡号|信用卡|카드";
/** Underscores count as breaks, for a key such as `card_number`. */
export const ABOUT_A_CARD = new RegExp(
  String.raw`(?<![a-z])(?:(?<!\b(?:${OTHER_CARDS})[ _-])card(?:s|_?n\w+)?|visa|mastercard|amex|american express|cc_?num\w*|${CARD_IN_OTHER_LANGUAGES})(?![a-z])`,
  "i",
);
export const CARD_CODE = /(?<![a-z])(?:c ?v ?[vc]|card[ _]?(?:security[ _]?)?code)(?![a-z])/i;
export const ISSUER = /^(?:[3-6]|2[2-7]|8[12])/;

const CALLS_ABROAD = /^00\d{9}/;

function passesLuhn(digits: string): boolean {
  const doubled = [...digits].reverse().map((digit, index) => Number(digit) * (1 + (index % 2)));
  return doubled.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

export const isCardNumber = (digits: string): boolean =>
  digits.length >= CARD_DIGITS.fewest && digits.length <= CARD_DIGITS.most && ISSUER.test(digits) && passesLuhn(digits);

/** A phone number, an amount, a time, or the digits after a decimal point. */
const isOtherNumber = (text: string, { start, end }: DigitGroup): boolean =>
  /(?:[+$€£]|\d[.:])$/.test(text.slice(Math.max(0, start - 2), start)) ||
  /^(?::\d| ?(?:%|dollar|euro|pound|buck|cent|percent|[ap]\.?m\b))/i.test(text.slice(end, end + 8));

/** Round prices, or sizes or hours in rising order. One such list in ten passes the check digit. */
function isList(text: string, groups: DigitGroup[]): boolean {
  const isRound = ({ digits }: DigitGroup, at: number): boolean =>
    /\d[05]$/.test(digits) || (digits.length < 3 && /^00+$/.test(groups[at + 1]?.digits ?? ""));
  const rises = ({ digits }: DigitGroup, at: number): boolean => Number(digits) > Number(groups[at - 1]?.digits ?? -1);
  if (groups.length > 5) return groups.every(isRound) || (groups.every(rises) && Number(groups.at(-1)?.digits) > 9);
  const hasCommas = text.slice(groups[0]?.end, groups.at(-1)?.start).includes(",");
  return hasCommas && groups.every(({ digits }) => digits.endsWith("0"));
}

/** Whether nothing in or around it shows it to be something other than digits that are being read out. */
export const isBare = (text: string, run: DigitGroup[]): boolean =>
  !CALLS_ABROAD.test(digitsIn(run)) && !run.some((group) => isOtherNumber(text, group)) && !isList(text, run);

function isLaidOutAsCard(groups: DigitGroup[]): boolean {
  const layout = groups.map(({ digits }) => digits.length).join();
  return groups.some(({ spoken }) => spoken) || /^(?:\d+|8,8|[12](?:,[12])+|4,4,4,\d(?:,3)?|4,6,[45])$/.test(layout);
}

/** An expiry date and a security code often follow in the same breath, so the whole run goes. */
function holdsCard(text: string, run: DigitGroup[]): boolean {
  return run.some((first, from) => {
    if (isOtherNumber(text, first)) return false;
    let digits = "";
    for (const [index, group] of run.slice(from, from + CARD_DIGITS.most).entries()) {
      digits += group.digits;
      if (digits.length > CARD_DIGITS.most) return false;
      if (!isCardNumber(digits)) continue;
      const groups = run.slice(from, from + index + 1);
      if (isLaidOutAsCard(groups) && !isList(text, groups)) return true;
    }
    return false;
  });
}

/** What the rest of a call tells: that a card was asked for, and the pieces of those that were read out. */
type CardHints = { asked?: boolean; pieces?: Set<string>; shortestPiece?: number };

/** Where a card is being talked about, a number of its length goes even if a misheard digit fails the check. */
export function withoutCards(text: string, { asked, pieces, shortestPiece = 0 }: CardHints = {}): string {
  const cards = digitRuns(text).filter((run) => {
    const digits = digitsIn(run);
    // Either half is enough, since a read-back may have a digit wrong.
    const isPiece = [digits, digits.slice(0, 8), digits.slice(-8)].some((part) => pieces?.has(part));
    if (isPiece && digits.length >= shortestPiece && isBare(text, run)) return true;
    if (digits.length < CARD_DIGITS.fewest) return false;
    const start = run[0]?.start ?? 0;
    const before = text.slice(Math.max(0, start - 40), start).replaceAll(CARD_MASK, "");
    const isExpected = asked || (ABOUT_A_CARD.test(before) && ISSUER.test(digits));
    return holdsCard(text, run) || holdsCard(text, asWholeNumbers(text, run)) || (isExpected && isBare(text, run));
  });
  return replaceRuns(text, cards, CARD_MASK);
}

const JSON_VALUE = /("(?:[^"\\]|\\.)*"\s*:\s*)?(?:"((?:[^"\\]|\\.)*)"|(\d[\d.]*))|[^"\d]+/g;

const LIST_OF_GROUPS = /\[(?:\s*"?\d{4,6}"?\s*,){2,4}\s*"?\d{1,6}"?\s*\]/g;

/** The same for JSON text, which stays JSON and otherwise byte for byte. */
export function jsonWithoutCards(json: string, pieces?: Set<string>): string {
  if (!/^\s*[[{"]/.test(json)) return withoutCards(json, { pieces });
  const masked = json.replace(JSON_VALUE, (whole: string, key = "", text?: string, number?: string) => {
    const value = text ?? number ?? "";
    if (CARD_CODE.test(key) && /^\d{3,4}$/.test(value)) return `${key}"${CARD_MASK}"`;
    const hints = { asked: ABOUT_A_CARD.test(key), pieces, shortestPiece: /code/i.test(key) ? 3 : TELLING_DIGITS };
    // An escape such as \n would hide the start of the number after it.
    const parts = value.split(/(\\u\w{4}|\\.)/);
    const kept = parts.map((part) => withoutCards(part, hints)).join("");
    return kept === value ? whole : `${key}"${kept}"`;
  });
  return masked.replace(LIST_OF_GROUPS, (list) =>
    withoutCards(list.replace(/[\s"]/g, "")).includes(CARD_MASK) ? `["${CARD_MASK}"]` : list,
  );
}
