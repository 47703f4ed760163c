import { type Claim, claimsOf, isAnAmount } from "@/lib/engine/check/values/claims";
import { first } from "@/lib/engine/check/values/compare";
import { isRate, periodsIn } from "@/lib/engine/check/values/periods";
import {
  type Case,
  type Checked,
  isRight,
  type Known,
  type Standing,
  UNSURE,
} from "@/lib/engine/check/values/standing";
import { sameValue } from "@/lib/engine/values/same-value";
import { countsOf, writtenLike } from "./arithmetic";
import { quantitiesIn } from "./quantity";

/** Something that has no amount here may belong to the sum, or the amounts may be a choice. */
const IS_OPEN =
  /%|\b(?:percent|tax\w*|vat|tip|discount\w*|off|minus|after|waived?|free|or|either|any|credit|deposit|already)\b/i;
const ADDS_A_THING = /\b(?:plus|with|including|and(?<!(?:hundred|thousand|dollars) and))\b/gi;
const EXPLAINS = /^\W*(?:that['’]s|that is|this is|made up of)\b/i;
const ASKS_ONLY_THE_TOTAL =
  /^\W*(?:\w+, )?(?:so |and )?(?:what|how much)\b[^,.?]{0,25}(?:total|altogether|come to)\W*$/i;
const MAX_PARTS = 4;
const MAX_TIMES = 31;
const FEW_AMOUNTS = 60;
/** A longer price list is not read through for every sum. */
const MAX_LISTED = 10_000;

const isAPart = (claim: Claim): boolean =>
  isAnAmount(claim) && first(claim.value) > 0 && !claim.bound && !claim.roles.includes("limit");
const isPlain = ({ roles }: Claim): boolean => roles.length === 0;

function amountsIn({ evidence }: Case): Known[] {
  const listed = evidence.lists().flatMap(({ shelves }) => shelves.get("amount")?.entries.slice(0, MAX_LISTED) ?? []);
  return [...evidence.fields().filter(({ value }) => value.kind === "amount" || value.kind === "number"), ...listed];
}

/** "$120 plus a $25 fee", in the turn before a question about nothing but the total. */
function partsBefore(check: Case): Claim[] {
  const [asked, before] = [check.conversation.caller(0), check.conversation.agent(1)];
  const parts = ASKS_ONLY_THE_TOTAL.test(asked.text) && /\bplus\b/.test(before.text) ? claimsOf(before, "") : [];
  const amounts = parts.filter(isAPart);
  const isOnRecord = (part: Claim): boolean => amountsIn(check).some(({ value }) => sameValue(value, part.value));
  return amounts.every((part) => isOnRecord(part) && part.sentence.start === amounts[0]?.sentence.start) ? amounts : [];
}

/** The amounts set beside this one: in its sentence, in the next if that explains it, or else just above it. */
function partsBeside(claim: Claim, amounts: Claim[]): Claim[] {
  const at = amounts.indexOf(claim);
  const inSentenceOf = (other?: Claim): Claim[] =>
    amounts.filter((each) => each !== claim && each.sentence.start === other?.sentence.start);
  const [own, next, above] = [inSentenceOf(claim), amounts[at + 1], amounts.slice(0, at)];
  if (own.length > 0) return own;
  if (next && EXPLAINS.test(next.sentence.text)) return inSentenceOf(next);
  // The lines of a bill go back to the total before them.
  const isBill = /^\s*[-*•] /.test(above.at(-1)?.sentence.text ?? "");
  return isBill
    ? above.slice(above.findLastIndex(({ roles }) => roles.includes("total")) + 1)
    : inSentenceOf(above.at(-1));
}

/** "$120 a night, so $360 for three nights". */
function productOf(claim: Claim, rate: Claim): number | undefined {
  const [[per], [count, another]] = [periodsIn(rate.trail), quantitiesIn(claim.trail)];
  const [unit] = periodsIn(`per ${count?.value.text.replace(/^.*[ -]|s$/g, "")}`);
  const isItsCount = count && !another && per && per.period === unit?.period && /\bso\b/.test(claim.lead);
  return isItsCount ? (first(rate.value) * first(count.value)) / (count.value.scale ?? 1) : undefined;
}

function totalOf({ claim, conversation }: Case, parts: Claim[]): number | undefined {
  const said = [...parts.map(({ sentence }) => sentence.text), claim.sentence.text, conversation.caller(0).text];
  const isCounted = said.flatMap(quantitiesIn).some(({ value }) => first(value) !== (value.scale ?? 1));
  const isOfRates = !isRate(claim) && parts.some(isRate);
  // A difference stands for the prices that it was taken from, and prices alone do not add up to one.
  const hasGap = [claim, ...parts].some(({ roles }) => roles.includes("difference"));
  const added = hasGap ? parts.filter((part) => !isPlain(part)) : parts;
  const isSum = added.length > 1 && !isCounted && !isOfRates && !parts.some(({ roles }) => roles.includes("total"));
  return isSum ? added.reduce((sum, { value }) => sum + first(value), 0) : undefined;
}

/** What the words say that the parts come to: a rate times its count, a sum, or the gap between two prices. */
function resultOf(check: Case, parts: Claim[]): number | undefined {
  const { claim } = check;
  const [one, other, third] = parts;
  const words = [...new Set([claim, ...parts].map(({ sentence }) => sentence.text))].join(" ");
  // Each "plus" must have an amount of its own.
  if (!one || IS_OPEN.test(words) || (words.match(ADDS_A_THING) ?? []).length >= parts.length) return undefined;
  if (!other) return productOf(claim, one);
  if (claim.roles.includes("total")) return totalOf(check, parts);
  const own = `${claim.lead}${claim.trail}`;
  const isAGap =
    claim.roles.includes("difference") && /\b(?:so|difference)\b/i.test(own) && quantitiesIn(own).length === 0;
  return isAGap && !third && parts.every(isPlain) ? Math.abs(first(one.value) - first(other.value)) : undefined;
}

/**
 * A reply that gives its own working is wrong when the parts are right and do not come to its result. Null when it
 * gives none, or when counting some of the parts again would give the result.
 */
export function checkStatedSum(check: Case, all: Checked[]): Standing | null {
  const { claim } = check;
  const amounts = all.map((each) => each.claim).filter(isAPart);
  if (claim.hedged || !amounts.includes(claim)) return null;
  const parts = amounts.length > 1 ? partsBeside(claim, amounts) : partsBefore(check);
  const areRight = all.every((each) => !parts.includes(each.claim) || isRight(each));
  const [model] = parts;
  const result = areRight && parts.length <= MAX_PARTS ? resultOf(check, parts) : undefined;
  if (!model || !result) return null;

  const [said, truth, counts] = [first(claim.value), writtenLike(model.value, result), countsOf(check)];
  const gives = (amount: number): boolean => Math.abs(amount - said) < 0.005;
  if (gives(result)) return { status: "right", confirmed: [truth], citation: null };
  const recounted = parts.reduce(
    (sums, { value }) => sums.flatMap((sum) => [0, 1, -1, ...counts].map((times) => sum + first(value) * times)),
    [0],
  );
  if (recounted.some(gives) || gives(Math.min(Math.round(said / result), MAX_TIMES) * result)) return null;
  // A total may hold one more charge that the reply left unsaid. Among many amounts, though, some would fill any gap.
  const known = /\bdifference\b/i.test(claim.lead + claim.trail) ? [] : amountsIn(check);
  const unsaid = known.length <= FEW_AMOUNTS ? known : known.filter(({ label }) => /\b(?:fee|tax|charge)/i.test(label));
  const mayHoldMore = unsaid.some(({ value, label }) =>
    [1, -1, ...(periodsIn(label).length > 0 ? counts : [])].some((times) => gives(result + first(value) * times)),
  );
  return mayHoldMore ? UNSURE : { status: "wrong", truth, citation: null };
}
