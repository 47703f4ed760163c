import { withoutCards } from "./cards";
import { digitRuns, digitsIn, replaceRuns } from "./digit-runs";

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

const DATE = String.raw`\d{4}-\d\d-\d\d|\d\d?[.-]\d\d?[.-]\d{4}`;
const IP_ADDRESS = String.raw`\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)`;
const DECIMAL = String.raw`\d+\.\d+(?![.-]?\d)`;
const WRITTEN_NUMBER = new RegExp(
  String.raw`(?<![\w$€£/.-]|\d[,:])(?:(${DATE}|${IP_ADDRESS})(?!\d)|(${DECIMAL})|[+(]{0,2}\d(?:(?:[ .-]|\) ?| ?\(|(?<=\b\d{3}), (?=\d{3}))?\d){6,20}(?![\w:]|-[a-f]))`,
  "g",
);

/** For words that leave Regraft: without phone numbers, e-mail addresses and card numbers, written or dictated. */
export function maskContacts(text: string): string {
  const written = withoutCards(text)
    .replace(EMAIL, "[e-mail address]")
    .replace(DICTATED_EMAIL, "[e-mail address]")
    .replace(WRITTEN_NUMBER, (number: string, date?: string, decimal?: string) => (date || decimal ? number : PHONE));
  const dictated = digitRuns(written).filter(
    (run) =>
      digitsIn(run).length >= FEWEST_PHONE_DIGITS &&
      run.filter(({ spoken, digits }) => spoken && digits.length < 3).length +
        run.filter(({ digits }) => digits.length === 1).length >
        6,
  );
  return replaceRuns(written, dictated, PHONE);
}

/** The same for every string in a value that JSON can hold. */
export function maskContactsIn<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value, (_, part) => (typeof part === "string" ? maskContacts(part) : part)));
}
