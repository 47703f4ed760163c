import { isMoment } from "@/lib/engine/check/values/compare";
import type { Case } from "@/lib/engine/check/values/standing";
import { valueKeys } from "@/lib/engine/check/values/terms";
import { contentWords } from "@/lib/engine/knowledge/words";
import { type Field, isKey, namesIn } from "./fields";
import { isTelling, type Tie } from "./tie";

/** These say how an amount stands, and not what it is for. */
const STANDING = new Set(
  contentWords("new original current final paid collected charged applied issued remaining per"),
);

export const saysWhatFor = (term: string): boolean => isTelling(term) && !STANDING.has(term);

/** A word that says what the field is for was said, and none of the others has that word. */
function isNamedApart(field: Field, others: Field[], said: Set<string>[]): boolean {
  return field.labelTerms.some(
    (term) =>
      saysWhatFor(term) &&
      said.some((names) => names.has(term)) &&
      !others.some(({ labelTerms }) => labelTerms.includes(term)),
  );
}

/** A fee is no voucher. A total may be made of anything. */
function isOfOtherRole({ claim: { roles } }: Case, rival: Field): boolean {
  return (
    roles.length > 0 && rival.roles.length > 0 && !rival.roles.some((role) => roles.includes(role) || role === "total")
  );
}

/**
 * The claim's own words name the tied field, and nothing in its sentence names this other one that has its value: "you owe"
 * against `previous_bill`, or "pickup" against `return_date`.
 */
export function isAnotherField(check: Case, { fields, near }: Tie, rival: Field): boolean {
  if (fields.length === 0) return isOfOtherRole(check, rival);
  const sentence = new Set(namesIn(check.claim.sentence.text));
  const isNamed = (field: Field): boolean =>
    field.roles.some((role) => check.claim.roles.includes(role)) || isNamedApart(field, [rival], near.slice(0, 1));
  return fields.every(isNamed) && !isNamedApart(rival, fields, [sentence]);
}

/** The call asks for the tied field, and the reply does not name this one beside it: a guest's price for a member. */
export function isAnotherVariant({ fields, near, far }: Tie, rival: Field): boolean {
  const isAskedInstead = (tied: Field): boolean =>
    tied.record === rival.record &&
    tied.roles.join() === rival.roles.join() &&
    isNamedApart(tied, [rival], [...near, ...far]) &&
    !isNamedApart(rival, [tied], near);
  return fields.length > 0 && fields.every(isAskedInstead);
}

/** The nearest words that tell like records apart are not true of this one: Dr. Wong's slot, said of Dr. Patel. */
export function isAnotherRecord({ claim, conversation }: Case, { near }: Tie, field: Field, all: Field[]): boolean {
  const like = all.filter(({ column, citation }) => column === field.column && citation.name === field.citation.name);
  const tells = (term: string): boolean =>
    isTelling(term) && like.some(({ record }) => record.has(term)) && !like.every(({ record }) => record.has(term));
  const has = (term: string): boolean => field.record.has(term);
  const own = [...(near[0] ?? [])].filter(tells);
  if (own.length > 0) return !own.every(has);
  // Farther words may speak of several records, and a reply may go on from one to the next without naming it.
  const isAlone = conversation.agent(0).values.filter(({ kind }) => kind === claim.value.kind).length === 1;
  const farther = isAlone ? [conversation.agent(0).text, conversation.caller(0).text] : [];
  const said = [claim.sentence.text, ...farther]
    .map((text) => namesIn(text, claim.value.kind).filter(tells))
    .find((terms) => terms.length > 0);
  return said !== undefined && !said.some(has);
}

/** The words surely name the tied field and not this other one, so that its having the value is no excuse. */
export function isRuledOut(check: Case, tie: Tie, rival: Field): boolean {
  const [tied] = tie.fields;
  if (!tied) return false;
  // A line of a bill is not its total.
  const isALine =
    tied.roles.includes("total") && rival.citation.name === tied.citation.name && rival.roles.length === 0;
  if (isALine || isOfOtherRole(check, rival)) return true;
  if (rival.record === tied.record && isAnotherField(check, tie, rival)) return true;
  if (!tie.fields.some(({ column }) => column === rival.column)) return false;
  // Times abound in a timetable. "Leaves at 12:15 and arrives at 5:20" holds together, whatever was named before.
  const { value, sentence } = check.claim;
  const others = namesIn(sentence.text).filter((term) => isKey(term) && !valueKeys(value).includes(term));
  if (isMoment(value) && others.some((term) => rival.record.has(term))) return false;
  const has = ({ record, labelTerms }: Field, term: string): boolean => record.has(term) || labelTerms.includes(term);
  const telling = tie.near
    .map((names, at) => [...names].filter((term) => isKey(term) || at === 0 || !isMoment(value)))
    .map((names) => names.filter((term) => has(tied, term) !== has(rival, term)))
    .find((names) => names.length > 0);
  return telling?.every((term) => has(tied, term)) ?? false;
}
