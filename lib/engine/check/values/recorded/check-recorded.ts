import { isOffer, statesABooking } from "@/lib/engine/check/values/claims";
import { isMoment, isTrueBound } from "@/lib/engine/check/values/compare";
import { otherPeriodThan } from "@/lib/engine/check/values/listed/conditions";
import { first } from "@/lib/engine/check/values/listed/quantity";
import { type Case, type Standing, UNLISTED, UNSURE } from "@/lib/engine/check/values/standing";
import { isFreeWord } from "@/lib/engine/values/free";
import { endsOf, sameValue } from "@/lib/engine/values/same-value";
import type { Value } from "@/lib/engine/values/value";
import { type Field, namesIn } from "./fields";
import { asHeard, fits } from "./fits";
import { amountsNamed, isSpokenOf, namesAnother, rulesOut, type Tie, tieOf } from "./tie";

/** What the call's tools and variables say of a claim. `isNamed`: the reply or the question names that very field. */
export type Recorded = {
  standing: Standing;
  isNamed: boolean;
  /** The caller's wish for a time or a day does not outweigh this. */
  isToolsToGive?: boolean;
  /** The amounts in the records that the reply names. */
  operands?: Value[];
  /** What the prices in one list come to, as the legs of a trip do. */
  sums?: number[];
  /** A field has the value, but the words name another. */
  isMisplaced?: boolean;
  /** The one field that contradicts it. */
  against?: Field;
};

/** The columns of one record, such as a flight's cabins. An amount that is none of them is wrong, whichever was meant. */
const FEW_TRUTHS = 4;
const NOT_FREE = /\b(?:booked|busy|taken|unavailable|blocked|open(?:s|ing)?|clos\w+)\b/;
const FREE = /\b(?:slots?|availab\w+|free|times|openings|options)\b/;

const confirmedBy = (fields: Field[], check: Case): Standing => ({
  status: "right",
  confirmed: fields.map((field) => (asHeard(field, check) ?? check.claim.value).text),
  citation: fields[0]?.citation ?? null,
});

function contradictedBy(field: Field, check: Case): Standing {
  const truth = asHeard(field, check)?.text;
  return truth ? { status: "wrong", truth, citation: field.citation } : UNSURE;
}

/** The amount may be right and its unit wrong: "per hour" for a `daily_rate`. */
function borneOutBy(fields: Field[], check: Case): Standing {
  const [field] = fields;
  const period = field && fields.length === 1 ? otherPeriodThan(check.claim, field.label) : null;
  if (!field || !period) return confirmedBy(fields, check);
  const said = `${check.claim.value.text} ${period.said}`;
  return { status: "wrong", truth: `${field.value.text} ${period.listed}`, citation: field.citation, said };
}

/** A range may span two fields: the cheapest to the dearest. */
function supportIn(fields: Field[], check: Case): Field[] {
  const whole = fields.find((field) => fits(field, check) === true);
  if (whole || !check.claim.value.upper) return whole ? [whole] : [];
  const ends = endsOf(check.claim.value).map((end) => fields.find((field) => sameValue(end, field.value)));
  return ends.every((end) => end !== undefined) ? ends : [];
}

/** A time that is offered as free must be one of the latest list of free times. */
function checkOffer(check: Case): Standing | null {
  const isFree = ({ value, label, shape, isProse }: Field): boolean =>
    value.kind === "time" &&
    !value.upper &&
    !isProse &&
    FREE.test(`${label} ${shape.replaceAll("_", " ")}`) &&
    !NOT_FREE.test(label);
  const latest = check.evidence.answers().find(({ fields }) => fields.some(isFree));
  const slots = latest?.fields.filter(isFree) ?? [];
  const [earliest] = slots;
  if (!earliest || slots.some((slot) => fits(slot, check) !== false)) return null;
  return latest?.ago === 0 ? contradictedBy(earliest, check) : UNSURE;
}

/** A time or date is the tool's to give only where the tool has just answered, or the reply names its record. */
function canContradict(check: Case, tie: Tie): boolean {
  const [{ claim, evidence }, { fields, near }] = [check, tie];
  const isInOwnClause = ({ labelTerms }: Field): boolean => labelTerms.some((term) => near[0]?.has(term));
  // Much in a call is free, and the word is wrong only of the very thing that has a price.
  if (isFreeWord(claim.value) && !fields.every(isInOwnClause)) return false;
  if (claim.value.kind === "amount" && !fields.every((field) => isSpokenOf(tie, field, check))) return false;
  if (claim.value.kind === "amount")
    return !claim.guessed || fields.every(({ row }) => [...row].some((term) => near[0]?.has(term)));
  if (claim.hedged) return false;
  if (!isMoment(claim.value)) return fields.every(isInOwnClause);
  const isFresh = evidence
    .answers()
    .some((answer) => answer.ago === 0 && fields.every((field) => answer.fields.includes(field)));
  return (
    isFresh &&
    !claim.value.upper &&
    statesABooking(claim) &&
    fields.every(({ isProse, value }) => !isProse && !value.upper)
  );
}

function sumsIn(fields: Field[]): number[] {
  const lists = new Map<string, number[]>();
  for (const { value, shape, label } of fields)
    if (value.kind === "amount" && /^(?:price|amount|cost)$/.test(label))
      lists.set(shape, [...(lists.get(shape) ?? []), first(value)]);
  return [...lists.values()].flatMap((prices) => (prices.length > 1 ? prices.reduce((a, b) => a + b) : []));
}

/** Null when they say nothing of it. */
export function checkRecorded(check: Case): Recorded | null {
  const { claim, evidence } = check;
  // Records are full of small numbers, so a count is compared only with a count of the same thing.
  const counted = claim.value.kind === "count" ? namesIn(claim.value.unit ?? "") : null;
  const all = evidence
    .fields()
    .filter(
      ({ labelTerms, value }) =>
        !counted || value.unit === claim.value.unit || labelTerms.some((term) => counted.includes(term)),
    );
  if (all.length === 0) return null;
  const usable = isOffer(claim) ? all.filter(({ value, label }) => !value.upper && !NOT_FREE.test(label)) : all;
  const tie = tieOf(check, usable);
  const { fields, isNamed } = tie;
  const tied = supportIn(fields, check);
  if (tied.length > 0) return { standing: borneOutBy(tied, check), isNamed };

  const [truth] = fields;
  const truths = new Set(fields.map(({ value }) => value.readings.join())).size;
  const mayBeMeant = claim.value.kind === "amount" && isNamed && !claim.guessed ? FEW_TRUTHS : 1;
  const isNarrow =
    truths > 0 && truths <= mayBeMeant && !claim.bound && !claim.value.upper && canContradict(check, tie);
  const elsewhere = usable.filter((field) => fits(field, check) === true);
  // Another column of the very record that was named is as wrong as another row.
  const isRuledOut = (rival: Field): boolean =>
    isNarrow &&
    isNamed &&
    (rulesOut(tie, rival, check) || (rival.row === truth?.row && namesAnother(tie, rival, check)));
  const standing = elsewhere.filter((rival) => !isRuledOut(rival));
  const support = standing.find((rival) => !namesAnother(tie, rival, check));
  if (standing.length > 0)
    return support
      ? { standing: borneOutBy([support], check), isNamed: false }
      : { standing: UNSURE, isNamed, isMisplaced: true };
  const ends = claim.value.upper ? supportIn(usable, check) : [];
  if (ends.length > 0) return { standing: confirmedBy(ends, check), isNamed: false };
  // A time in UTC can be any hour, so it is right only as the hour that the caller asked for.
  if (usable.some((field) => fits(field, check) === "perhaps")) return { standing: UNSURE, isNamed };
  if (fields.length > 0 && fields.every(({ value }) => isTrueBound(claim, value)))
    return { standing: confirmedBy([], check), isNamed };
  const offer = isOffer(claim) ? checkOffer(check) : null;
  if (offer) return { standing: offer, isNamed: true, isToolsToGive: true };
  const operands = claim.value.kind === "amount" ? amountsNamed(tie, all) : [];
  const sums = claim.value.kind === "amount" ? evidence.answers().flatMap(({ fields }) => sumsIn(fields)) : [];
  if (isNarrow && truth) {
    return {
      standing: truths === 1 ? contradictedBy(truth, check) : UNLISTED,
      isNamed,
      operands,
      sums,
      isToolsToGive: true,
      against: truths === 1 ? truth : undefined,
    };
  }
  if (claim.value.kind === "count" || claim.guessed || isFreeWord(claim.value)) return null;
  return truth || operands.length > 0 ? { standing: UNSURE, isNamed, operands, sums } : null;
}
