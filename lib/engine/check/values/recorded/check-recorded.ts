import { isOffer, statesABooking } from "@/lib/engine/check/values/claims";
import { first, isMoment, isTrueBound } from "@/lib/engine/check/values/compare";
import { withoutRoles } from "@/lib/engine/check/values/money-roles";
import { withoutPeriods } from "@/lib/engine/check/values/periods";
import {
  type Case,
  confirmedBy,
  contradictedBy,
  type Opinion,
  type Standing,
  UNLISTED,
  UNSURE,
} from "@/lib/engine/check/values/standing";
import { fits, supportIn } from "@/lib/engine/check/values/support";
import { isVague } from "@/lib/engine/check/values/terms";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { isFreeWord } from "@/lib/engine/values/free";
import { type Field, isKey, namesIn } from "./fields";
import { isAnotherField, isAnotherRecord, isAnotherVariant, isRuledOut, saysWhatFor } from "./rivals";
import { isTelling, type Tie, tieOf } from "./tie";
import { asHeard } from "./zones";

/** The columns of one record, such as a flight's cabins. An amount that is none of them is wrong, whichever was meant. */
const FEW_TRUTHS = 4;
const NOT_FREE = /\b(?:booked|busy|taken|unavailable|blocked|open(?:s|ing)?|clos\w+)\b/;
const FREE = /(?:\b|_)(?:slots?|availab\w+|free|times|openings|options)(?:\b|_)/;
const FOR_AN_ACTION = /\btotal to (?!pay\b|be\b)(\w+)/i;
const HAS = /\b(?:has|there (?:is|are)|comes with|includes) (?:only |just )?$/i;

const lastWord = (text: string): string[] => namesIn(text.trim().split(" ").at(-1) ?? "");

/** The fields that hold a value of the claim's kind, as the caller should hear them. */
function comparable(check: Case): Field[] {
  const { value, lead } = check.claim;
  // Records are full of small numbers, so a count is compared only with a count of the same thing: "seats five people".
  const counted = value.kind === "count" ? [...namesIn(value.unit ?? ""), ...lastWord(lead)] : null;
  const mayBeBare = value.kind === "amount" || value.kind === "count";
  return check.evidence
    .fields()
    .filter((field) => field.value.kind === value.kind || (mayBeBare && field.value.kind === "number"))
    .filter(
      (field) => !counted || field.value.unit === value.unit || field.labelTerms.some((term) => counted.includes(term)),
    )
    .filter((field) => !isOffer(check.claim) || (!field.value.upper && !NOT_FREE.test(field.label)))
    .map((field) => asHeard(field, check));
}

/** A tool gave it in this very turn. */
export function isFresh({ evidence }: Case, field: Field): boolean {
  return evidence
    .answers()
    .some(({ ago, fields }) => ago === 0 && fields.some(({ citation }) => citation === field.citation));
}

/** A field that says what it is for, such as a copay or a seat fee, speaks only where that was said. */
function isSpokenOf({ claim }: Case, { near, far }: Tie, field: Field): boolean {
  const purpose = namesIn(withoutPeriods(withoutRoles(field.label))).filter(saysWhatFor);
  const says = (names: Set<string>): boolean => purpose.some((term) => names.has(term));
  // Whichever of a named flight's fares was meant, it is one of them.
  const isNamedById = near.some((names) => [...names].some((term) => isKey(term) && field.record.has(term)));
  // The total "to rebook" is of something other than the booking that was looked up.
  const [, action] = FOR_AN_ACTION.exec(claim.lead) ?? [];
  if (action && !namesIn(action).every((term) => field.record.has(term) || field.labelTerms.includes(term)))
    return false;
  if (purpose.length === 0 || (isNamedById && /\b(?:price|fare|rate)s\b/.test(field.label))) return true;
  if (field.roles.includes("fee")) return says(new Set(namesIn(claim.sentence.text)));
  const own = subjectWords(`${claim.lead} ${claim.trail}`).filter((term) => isTelling(term) && !isVague(term));
  return near.some(says) || (own.every((term) => field.record.has(term)) && far.some(says));
}

/** Whether a different value in this tied field would really contradict the claim. */
function canContradict(check: Case, tie: Tie, field: Field): boolean {
  const { claim } = check;
  const { value, lead } = claim;
  const isInOwnClause = (terms: Iterable<string>): boolean => [...terms].some((term) => tie.near[0]?.has(term));
  if (claim.bound || value.upper) return false;
  // Much in a call is free, and the word is wrong only of the very thing that has a price.
  if (isFreeWord(value) && !isInOwnClause(field.labelTerms)) return false;
  if (value.kind === "amount") return isSpokenOf(check, tie, field) && (!claim.guessed || isInOwnClause(field.record));
  if (claim.hedged) return false;
  // A time or date is the tool's to give only where it has just answered.
  if (isMoment(value))
    return isFresh(check, field) && !field.isLoose && !field.value.upper && (statesABooking(claim) || isOffer(claim));
  if (value.kind !== "count") return isInOwnClause(field.labelTerms);
  // What seats five also seats two, and "two bags" may be those that the caller wants.
  const isCapacity = lastWord(lead).some((term) => field.labelTerms.includes(term));
  return tie.isNamed && (isCapacity ? first(value) > first(field.value) : HAS.test(lead));
}

/** A time that is offered as free must be one of this turn's list of free times. */
function checkOffer(check: Case, { fields }: Tie, all: Field[]): Standing {
  const isFree = (field: Field): boolean =>
    !field.isLoose && FREE.test(`${field.label} ${field.column}`) && isFresh(check, field);
  const [slot] = [...fields, ...all].filter(isFree);
  return slot ? contradictedBy(slot) : UNSURE;
}

function standingOn(check: Case, tie: Tie, all: Field[]): Standing | null {
  const { claim } = check;
  const { fields, isNamed } = tie;
  const [truth] = fields;
  const truths = new Set(fields.map(({ value }) => value.readings.join())).size;
  const isAmount = claim.value.kind === "amount";
  const contradicts = (field: Field): boolean => canContradict(check, tie, field);
  const isSure =
    truths <= ((isAmount && !claim.guessed && isNamed) || isOffer(claim) ? FEW_TRUTHS : 1) &&
    (isAmount && truths === 1 ? fields.some(contradicts) : fields.every(contradicts));
  const rivals = all.filter((field) => fits(check, field) && !(isSure && isNamed && isRuledOut(check, tie, field)));
  if (rivals.length > 0 || claim.value.upper) {
    const fair = (claim.value.upper ? all : rivals).filter(
      (rival) =>
        !isAnotherField(check, tie, rival) &&
        !isAnotherRecord(check, tie, rival, all) &&
        !(isAmount && isAnotherVariant(tie, rival)),
    );
    const support = supportIn(check, fair);
    if (support || rivals.length > 0) return support ?? UNSURE;
  }
  if (truth && fields.every(({ value }) => isTrueBound(claim, value))) return confirmedBy([]);
  if (isOffer(claim)) return checkOffer(check, tie, all);
  if (truth && isSure) return truths === 1 ? contradictedBy(truth) : UNLISTED;
  return truth && claim.value.kind !== "count" && !claim.guessed && !isFreeWord(claim.value) ? UNSURE : null;
}

/** `express_delivery_price` beside `delivery_price`. */
function specialsOf({ record, label, labelTerms }: Field, all: Field[]): Field[] {
  return labelTerms.some(isTelling)
    ? all.filter((other) => other.record === record && other.label.endsWith(` ${label}`))
    : [];
}

/** What the call's tools and variables say of a claim, if anything. */
export function checkRecorded(check: Case): Opinion<Field> | null {
  const all = comparable(check);
  if (all.length === 0) return null;
  const tie = tieOf(check, all);
  const { fields: tied, isNamed } = tie;
  const isAmount = check.claim.value.kind === "amount";
  const support = supportIn(
    check,
    isAmount
      ? tied.flatMap((field) => (fits(check, field) ? [field, ...specialsOf(field, all)] : field))
      : tied.filter((field) => !fits(check, field) || !isAnotherRecord(check, tie, field, all)),
  );
  if (support) return { standing: support, tied, isNamed };
  const standing = standingOn(check, tie, all);
  return standing && { standing, tied, isNamed: isNamed && standing.status !== "right" };
}
