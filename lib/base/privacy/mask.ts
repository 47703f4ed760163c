import { withoutCards } from "./cards";
import { type DigitGroup, digitRuns, digitsIn, replaceRuns } from "./digit-runs";

const PHONE = "[phone number]";
const FEWEST_PHONE_DIGITS = 7;

const NAME = String.raw`[\p{L}\d][\p{L}\d._%+'-]{0,63}`;
const LABEL = String.raw`[\p{L}\d-]{1,63}`;
const SPELLED = String.raw`(?:\p{L}[ -]){0,30}`;
const EMAIL = new RegExp(String.raw`(?<![\p{L}\d])${NAME}@${LABEL}(?:\.${LABEL}){0,5}\.\p{L}{2,24}(?![\p{L}\d])`, "gu");
/** "We are at example.com" is no address, so a dictated one says "dot" or names a mail provider. */
const DICTATED_EMAIL = new RegExp(
  String.raw`(?<![\p{L}\d])${SPELLED}(?:${NAME} (?:dot|underscore|dash|hyphen) ){0,4}${NAME} (?:at|@) (?:(?:${LABEL} ){0,2}${LABEL}(?: dot ${LABEL}){1,3}|(?:gmail|yahoo|hotmail|outlook|icloud|aol|proton)(?:\.\p{L}+){0,2})(?![\p{L}\d])`,
  "giu",
);

/** After the word itself, "kit at example.com" is one. So is anything around an @. */
const LOOSE_EMAIL = new RegExp(
  String.raw`(?<![\p{L}\d])(?:(?<=e-?mail\b.{0,30})${NAME} at |${NAME} ?@ ?)${LABEL}(?:(?:\.| dot )\p{L}{2,24}){1,3}(?![\p{L}\d])`,
  "giu",
);
/** Three, three and four digits are a phone number, whatever stands between and around them. */
const TEN_DIGITS = /(?:\+\d{1,3}[ .-]?)?\(?(?<![\d$€£])\d{3}[\s./()\p{Pd}]{1,3}\d{3}[\s./\p{Pd}]{1,3}\d{4}(?!\d)/gu;

const DATE = String.raw`\d{4}-\d\d-\d\d|\d\d?[.-]\d\d?[.-]\d{4}`;
const IP_ADDRESS = String.raw`\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)`;
const DECIMAL = String.raw`\d+\.\d+(?![.-]?\d)`;
const WRITTEN_NUMBER = new RegExp(
  String.raw`(?<![\w$€£/.-]|\d[,:])(?:(${DATE}|${IP_ADDRESS})(?!\d)|(${DECIMAL})|[+(]{0,2}\d(?:(?:[ \u00a0\u202f\u2011.-]|\) ?| ?\(|(?<=\b\d{3}), (?=\d{3}))?\d){6,20}(?!\w|:\d|-[a-f]))`,
  "g",
);

/** A price in words has few lone digits. A transcript may write part of a number in figures. */
function isDictatedPhone(run: DigitGroup[]): boolean {
  const { length } = digitsIn(run);
  const lone = run.filter(({ digits }) => digits.length === 1).length;
  const spoken = run.filter(({ spoken, digits }) => spoken && digits.length < 3).length;
  return length >= FEWEST_PHONE_DIGITS && lone + spoken > (length < 10 ? 6 : 5);
}

/** For words that leave Regraft: without phone numbers, e-mail addresses and card numbers, written or dictated. */
export function maskContacts(text: string): string {
  const written = withoutCards(text)
    .replace(EMAIL, "[e-mail address]")
    .replace(DICTATED_EMAIL, "[e-mail address]")
    .replace(LOOSE_EMAIL, "[e-mail address]")
    .replace(TEN_DIGITS, PHONE)
    .replace(WRITTEN_NUMBER, (number: string, date?: string, decimal?: string) => (date || decimal ? number : PHONE));
  return replaceRuns(written, digitRuns(written).filter(isDictatedPhone), PHONE);
}
