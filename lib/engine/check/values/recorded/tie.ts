import { isMoment } from "@/lib/engine/check/values/compare";
import type { Case } from "@/lib/engine/check/values/standing";
import { isVague, valueKeys } from "@/lib/engine/check/values/terms";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { contentWords } from "@/lib/engine/knowledge/words";
import type { Value } from "@/lib/engine/values/value";
import { type Field, isKey, namesIn } from "./fields";
import { type MoneyRole, rolesIn, withoutRoles } from "./money-roles";

/** The fields that a claim may be about. `isNamed` says that words near it pick them out, and not only their kind. */
export type Tie = { fields: Field[]; isNamed: boolean; roles: MoneyRole[]; near: Set<string>[]; far: Set<string>[] };

const LINES_BACK = 8;
const TURNS_BACK = 3;
/** These say what a value is, and not which one. */
const PLAIN = new Set(contentWords("price prices cost amount value fare rate fee time date scheduled est usd cents"));
/** These say how an amount stands, and not what it is for. */
const STANDING = new Set(
  contentWords("new original current final paid collected charged applied issued remaining per"),
);
/** These tell when a record was written or a person born. */
const TIMESTAMP =
  /\b(?:created|updated|modified|generated|timestamp|now|current|birth|dob|booking date|booked (?:at|on))\b/;

/** What may name the claim, nearest first: its clause, its sentence, the lines above it, the question, earlier turns. */
function windowsOf({ claim, conversation }: Case): { near: Set<string>[]; far: Set<string>[] } {
  const { value, lead, trail, sentence } = claim;
  const { text } = conversation.agent(0);
  const names = (words: string): Set<string> => new Set(namesIn(words, value.kind));
  const above = text.slice(Math.max(0, sentence.start - 1_500), sentence.start).split(/\n+|(?<=[.!?]) /);
  const near = [
    `${lead} , ${trail}`,
    ...text
      .slice(sentence.start, value.start - lead.length)
      .split(/[,;] /)
      .reverse(),
    ...above
      .filter((line) => /\w/.test(line))
      .slice(-LINES_BACK)
      .reverse(),
    conversation.caller(0).text,
  ];
  const far = Array.from({ length: Math.min(conversation.depth, TURNS_BACK) }, (_, index) => [
    conversation.agent(index + 1).text,
    conversation.caller(index + 1).text,
  ]);
  return { near: near.map(names), far: far.flat().map(names) };
}

/** Drops each field of which `said` tells less than of another. */
function bestFor(fields: Field[], said: string[], termsOf: (field: Field) => (term: string) => boolean): Field[] {
  if (fields.length < 2 || said.length === 0) return fields;
  const masks = fields.map((field) => {
    const has = termsOf(field);
    return said.slice(0, 30).reduce((mask, term, at) => (has(term) ? mask | (1 << at) : mask), 0);
  });
  const distinct = [...new Set(masks)];
  const best = distinct.filter((mask) => !distinct.some((other) => other !== mask && (other & mask) === mask));
  return fields.filter((_, at) => best.includes(masks[at] ?? 0));
}

const inRow =
  ({ row }: Field) =>
  (term: string): boolean =>
    row.has(term);
const inLabel =
  ({ labelTerms }: Field) =>
  (term: string): boolean =>
    labelTerms.includes(term);
const inEither =
  ({ row, labelTerms }: Field) =>
  (term: string): boolean =>
    row.has(term) || labelTerms.includes(term);

/** A fee is no fare, and a total is tied only to a field of that name. */
function hasRole(field: Field, own: MoneyRole[], around: MoneyRole[]): boolean {
  // A bare "amount" is whatever its record is: a gift card's, or that of `issue_credit`.
  const isBare = field.labelTerms.every((term) => PLAIN.has(term)) && /\b(?:amount|value)\b|^$/.test(field.label);
  const roles = isBare
    ? [...field.roles, ...rolesIn([...field.row].join(" ").replace("certif", "certificate"))]
    : field.roles;
  const exact = own.find((role) => role === "total" || role === "difference");
  if (exact) return roles.includes(exact);
  if (own.length > 0) return own.some((role) => roles.includes(role));
  return roles.length === 0 || roles.some((role) => around.includes(role));
}

export function rolesOf({ claim }: Case): MoneyRole[] {
  const after = rolesIn(claim.trail.split(" ").slice(0, 5).join(" "));
  return after.length > 0 ? after : rolesIn(claim.lead);
}

/** "Economy" is not "Basic economy". */
function exactLabels(fields: Field[], near: Set<string>[]): Field[] {
  const saidAt = ({ labelTerms }: Field): number =>
    Math.max(
      0,
      ...labelTerms.filter((term) => !PLAIN.has(term)).map((term) => near.findIndex((names) => names.has(term)) >>> 0),
    );
  const extendsAnother = (field: Field): boolean =>
    fields.some(
      (other) =>
        other.shape === field.shape &&
        saidAt(other) < saidAt(field) &&
        other.labelTerms.every((term) => field.labelTerms.includes(term)),
    );
  return fields.length > 50 ? fields : fields.filter((field) => !extendsAnother(field));
}

/** Takes the record from the ids and times nearest the claim, and then the field from the nearest words. */
export function tieOf(check: Case, all: Field[]): Tie {
  const { claim, conversation } = check;
  const { near, far } = windowsOf(check);
  const isSaid = (term: string): boolean => near.some((names) => names.has(term));
  const own = rolesOf(check);
  const around = rolesIn(`${claim.sentence.text} ${conversation.caller(0).text}`);
  const candidates = all.filter((field) => {
    const specific = field.labelTerms.filter((term) => !PLAIN.has(term));
    if (field.value.kind === "number")
      return claim.value.kind === "amount" && own.length === 0 && specific.length > 0 && specific.every(isSaid);
    if (field.value.kind !== claim.value.kind) return false;
    if (claim.value.kind === "amount") return hasRole(field, own, around);
    return !TIMESTAMP.test(field.label) || specific.every((term) => near[0]?.has(term));
  });
  let fields = candidates;
  for (const names of near) fields = bestFor(fields, [...names].filter(isKey), inRow);
  for (const [at, names] of near.entries()) {
    const words = [...names].filter((term) => !isKey(term) && !PLAIN.has(term));
    // A word that names a column tells more than the same word in the search that found the record.
    fields = exactLabels(bestFor(bestFor(fields, words, inEither), words, inLabel), near.slice(0, at + 1));
  }
  for (const names of far)
    fields = bestFor(
      fields,
      [...names].filter((term) => !PLAIN.has(term)),
      inEither,
    );
  // A balance is what the latest tool says that it is.
  const [newest] = fields;
  if (own.includes("balance")) fields = fields.filter(({ citation }) => citation.name === newest?.citation.name);
  const isNamed = fields.every(
    ({ row, labelTerms }) => own.length > 0 || [...row, ...labelTerms].some((term) => !PLAIN.has(term) && isSaid(term)),
  );
  return { fields, isNamed: isNamed && fields.length > 0, roles: own, near, far };
}

/** A field that says what it is for, such as a copay or a seat fee, speaks only where that was said. */
export function isSpokenOf({ near, far }: Tie, field: Field, check: Case): boolean {
  const purpose = namesIn(withoutRoles(field.label)).filter((term) => !PLAIN.has(term) && !STANDING.has(term));
  const says = (names: Set<string>): boolean => purpose.some((term) => names.has(term));
  const isPriceOfNamed =
    field.roles.length === 0 &&
    /\b(?:price|fare|rate)s\b/.test(field.label) &&
    [...(near[0] ?? [])].some((term) => isKey(term) && field.row.has(term));
  if (purpose.length === 0 || isPriceOfNamed) return true;
  if (field.roles.includes("fee")) return says(new Set(namesIn(check.claim.sentence.text)));
  const own = subjectWords(`${check.claim.lead} ${check.claim.trail}`).filter(
    (term) => !PLAIN.has(term) && !isVague(term),
  );
  return near.some(says) || (own.every((term) => field.row.has(term)) && far.some(says));
}

/** The nearest words name something that the tied field has and its look-alike lacks, and nothing the other way. */
export function rulesOut({ fields, near, roles }: Tie, rival: Field, { claim }: Case): boolean {
  const [tied] = fields;
  if (!tied) return false;
  // A fee is no voucher, and a line of a bill is not its total.
  const isALine =
    tied.roles.includes("total") && rival.citation.name === tied.citation.name && rival.shape !== tied.shape;
  const isOfOtherRole = !rival.roles.some((role) => roles.includes(role)) && (rival.roles.length > 0 || isALine);
  if (roles.length > 0 && isOfOtherRole && !rival.roles.includes("total")) return true;
  if (!fields.some(({ shape }) => shape === rival.shape)) return false;
  // "Leaves at 12:15 and arrives at 5:20" holds together, whatever was named before.
  const own = valueKeys(claim.value);
  if (
    isMoment(tied.value) &&
    namesIn(claim.sentence.text).some((term) => isKey(term) && !own.includes(term) && rival.row.has(term))
  )
    return false;
  const [ours, theirs] = [inEither(tied), inEither(rival)];
  // Times abound in a timetable, and only its own clause, an id or another time says for sure whose one is.
  const counts = (term: string, at: number): boolean => isKey(term) || at === 0 || !isMoment(tied.value);
  const tells = (names: Set<string>, at: number): boolean =>
    [...names].some((term) => counts(term, at) && ours(term) !== theirs(term));
  const first = near.find(tells);
  return first !== undefined && ![...first].some((term) => theirs(term) && !ours(term));
}

/**
 * The claim's own words name the tied field, and nothing in its sentence names this other one that has its value: "you owe"
 * against `previous_bill`, or "pickup" against `return_date`.
 */
export function namesAnother({ fields, near, roles }: Tie, rival: Field, { claim }: Case): boolean {
  const specific = ({ labelTerms }: Field): string[] =>
    labelTerms.filter((term) => !PLAIN.has(term) && !STANDING.has(term));
  const said = new Set(namesIn(claim.sentence.text));
  const isNamed = (field: Field): boolean =>
    field.roles.some((role) => roles.includes(role)) ||
    specific(field).some((term) => near[0]?.has(term) && !specific(rival).includes(term));
  const isOfOtherRole =
    roles.length > 0 && rival.roles.length > 0 && !rival.roles.some((role) => roles.includes(role) || role === "total");
  if (fields.length === 0) return isOfOtherRole;
  const isRivalNamed = specific(rival).some(
    (term) => said.has(term) && !fields.some((field) => specific(field).includes(term)),
  );
  return fields.every(isNamed) && !isRivalNamed;
}

const FEW = 4;

/** The amounts to calculate with: all where there are few, and else those of the records and columns named nearest. */
export function amountsNamed({ near }: Tie, all: Field[]): Value[] {
  const amounts = all.filter(({ value }) => value.kind === "amount" && value.readings[0]);
  const words = near.flatMap((names) => [...names].filter((term) => !isKey(term) && !PLAIN.has(term)));
  const rows = near.flatMap((names) =>
    [...names].filter(isKey).map((key) => amounts.filter(({ row }) => row.has(key))),
  );
  const named = rows
    .map((row) => exactLabels(bestFor(row, [...new Set(words)], inEither), near))
    .filter((row) => row.length <= FEW);
  return (amounts.length <= FEW ? amounts : named.flat()).map(({ value }) => value);
}
