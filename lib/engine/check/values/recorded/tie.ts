import { bestFit, preferExact } from "@/lib/engine/check/values/best-fit";
import { OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import { type MoneyRole, rolesIn } from "@/lib/engine/check/values/money-roles";
import { passedOverIn } from "@/lib/engine/check/values/passed-over";
import type { Case } from "@/lib/engine/check/values/standing";
import { only } from "@/lib/engine/check/values/terms";
import { contentWords } from "@/lib/engine/knowledge/words";
import type { Value } from "@/lib/engine/values/value";
import { type Field, isKey, namesIn } from "./fields";

/** The fields that a claim may be about, and the names that were said near it and in earlier turns, nearest first. */
export type Tie = { fields: Field[]; isNamed: boolean; near: Set<string>[]; far: Set<string>[] };

const LINES_BACK = 8;
const TURNS_BACK = 3;
/** These say what a value is, and not which one. */
const PLAIN = new Set(contentWords("price prices cost amount value fare rate fee time date scheduled est usd cents"));
/** These tell when a record was written or a person born. */
const TIMESTAMP =
  /\b(?:created|updated|modified|generated|timestamp|now|current|birth|dob|booking date|booked (?:at|on))\b/;

export const isTelling = (term: string): boolean => !PLAIN.has(term);
const isWord = (term: string): boolean => !isKey(term) && isTelling(term);
const namesOf = ({ record, labelTerms }: Field): string[] => [...record, ...labelTerms];
const columnName = ({ labelTerms }: Field): string[] => labelTerms.filter(isTelling);

/** A list of options is read line by line, since each names a record of its own. */
function windowsOf({ claim, mentions, conversation }: Case): Pick<Tie, "near" | "far"> {
  const { value, lead, sentence } = claim;
  const { text } = conversation.agent(0);
  const names = (words = ""): Set<string> => new Set(namesIn(words, value.kind));
  const above = text.slice(Math.max(0, sentence.start - 1_500), sentence.start).split(/\n+|(?<=[.!?]) /);
  const before = [
    ...above.filter((line) => /\w/.test(line)).slice(-LINES_BACK),
    ...text.slice(sentence.start, value.start - lead.length).split(/[,;] /),
  ];
  const inReply = [mentions[OWN_CLAUSE]?.text.replace(value.text, " , "), ...before.reverse()];
  const recent = mentions.slice(0, QUESTION + 1 + 2 * TURNS_BACK);
  const passedOver = passedOverIn(recent);
  const [question = names(), ...far] = recent.flatMap((said, at) =>
    at < QUESTION ? [] : only(names(said.text), (name) => !passedOver[at]?.includes(name)),
  );
  return { near: [...inReply.map(names), question], far };
}

/** A fee is no fare, and a total is tied only to a field of that name. */
function hasRole(field: Field, own: MoneyRole[], around: MoneyRole[]): boolean {
  // A bare "amount" is whatever its record is: a gift card's, or that of `issue_credit`.
  const isBare = !field.labelTerms.some(isTelling) && /\b(?:amount|value)\b|^$/.test(field.label);
  const roles = isBare
    ? [...field.roles, ...rolesIn([...field.record].join(" ").replace("certif", "certificate"))]
    : field.roles;
  const exact = own.find((role) => role === "total" || role === "difference");
  if (exact) return roles.includes(exact);
  if (own.length > 0) return own.some((role) => roles.includes(role));
  return roles.length === 0 || roles.some((role) => around.includes(role));
}

/** Takes the record from the ids and times nearest the claim, and then the field from the nearest words. */
export function tieOf(check: Case, all: Field[]): Tie {
  const { claim, conversation } = check;
  const { near, far } = windowsOf(check);
  const isSaid = (term: string): boolean => near.some((names) => names.has(term));
  const around = rolesIn(`${claim.sentence.text} ${conversation.caller(0).text}`);
  const candidates = all.filter((field) => {
    const specific = field.labelTerms.filter(isTelling);
    if (field.value.kind === "number")
      return (
        claim.value.kind === "count" || (claim.roles.length === 0 && specific.length > 0 && specific.every(isSaid))
      );
    if (claim.value.kind === "amount") return hasRole(field, claim.roles, around);
    return !TIMESTAMP.test(field.label) || specific.every((term) => near[0]?.has(term));
  });
  const keys = near.map((names) => only(names, isKey));
  let fields = bestFit(candidates, keys, ({ record }) => record);
  for (const names of near) {
    const words = [only(names, isWord)];
    // A word that names a column tells more than the same word in the search that found the record.
    fields = bestFit(bestFit(fields, words, namesOf), words, ({ labelTerms }) => labelTerms);
    fields = preferExact(fields, (term) => names.has(term), columnName);
  }
  const earlier = far.map((names) => only(names, isTelling));
  fields = bestFit(fields, earlier, namesOf);
  // A balance is what the latest tool says that it is.
  const [newest] = candidates.filter((field) => fields.includes(field));
  if (claim.roles.includes("balance"))
    fields = fields.filter(({ citation }) => citation.name === newest?.citation.name);
  const isNamed = claim.roles.length > 0 || fields.every((field) => namesOf(field).filter(isTelling).some(isSaid));
  return { fields, isNamed: isNamed && fields.length > 0, near, far };
}

const FEW = 4;

/** The amounts to calculate with: all where there are few, and else those of the records and columns named nearest. */
export function amountsNamed(check: Case): Value[] {
  const amounts = check.evidence.fields().filter(({ value }) => value.kind === "amount" && value.readings[0]);
  if (amounts.length <= FEW) return amounts.map(({ value }) => value);
  const { near } = windowsOf(check);
  const said = near.flatMap((names) => [...names]);
  return said
    .filter(isKey)
    .map((key) => amounts.filter(({ record }) => record.has(key)))
    .map((row) =>
      preferExact(bestFit(row, [new Set(said.filter(isWord))], namesOf), (term) => said.includes(term), columnName),
    )
    .flatMap((row) => (row.length <= FEW ? row.map(({ value }) => value) : []));
}
