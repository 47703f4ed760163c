import type { Listed } from "@/lib/engine/check/values/listed/check-listed";
import type { Entry } from "@/lib/engine/check/values/listed/entry";
import { versionPairs } from "@/lib/engine/check/values/listed/versions";
import { isDerived } from "@/lib/engine/check/values/money-roles";
import type { Field } from "@/lib/engine/check/values/recorded/fields";
import { amountsNamed } from "@/lib/engine/check/values/recorded/tie";
import { type Case, isWrong, type Opinion, type Standing, UNSURE } from "@/lib/engine/check/values/standing";
import { variantsAmong } from "@/lib/engine/check/values/variants";
import { sameValue } from "@/lib/engine/values/same-value";
import type { Value } from "@/lib/engine/values/value";
import { calculated, isAdjusted, mightBeCalculated } from "./arithmetic";
import { orderIn, orderMeant } from "./order";
import { sumsOf } from "./ordered-total";

/** A claim, with what the call's records and the documents each say of it. */
export type Heard = { check: Case; recorded: Opinion<Field> | null; listed: Listed | null };

/** The amount is said to come of several. */
const COMBINES = /^\W*with\b|\b(?:including|making|makes|brings?|adds? up)\b/i;
const FEW_AMOUNTS = 12;
const MAX_BESIDE = 1_000;

/** The agent says again what it may have worked out earlier, and no tool has spoken since. */
function isRepeated({ claim, conversation, evidence }: Case): boolean {
  const turns = Math.min(conversation.depth, evidence.answers()[0]?.ago ?? 0);
  const earlier = Array.from({ length: turns }, (_, ago) => conversation.agent(ago + 1).values);
  const own = conversation.agent(0).values.filter(({ start }) => start < claim.value.start);
  const isIt = (value: Value): boolean => sameValue(value, claim.value);
  return [...own, ...earlier.flat()].some(isIt) && !evidence.fields().some(({ value }) => isIt(value));
}

/** What the prices in one list of a tool's come to, as the legs of a trip do. */
function recordedSums({ evidence }: Case): number[] {
  return evidence.answers().flatMap(({ fields }) => {
    const prices = fields.filter(
      ({ value, label }) => value.kind === "amount" && /^(?:price|amount|cost)$/.test(label),
    );
    return [...new Set(prices.map(({ column }) => column))]
      .map((list) => prices.filter(({ column }) => column === list).map(({ value }) => value.readings[0] ?? 0))
      .flatMap((list) => (list.length > 1 ? list.reduce((a, b) => a + b) : []));
  });
}

/** Amounts that a reply may have combined: those of a small record, and a listed price's line and other versions. */
function atHand({ check, recorded }: Heard, named: Entry[]): Value[] {
  const { evidence, conversation } = check;
  const prices = [...named, ...orderIn(conversation.caller(0).text, check).lines.flatMap((line) => line.prices)];
  const amounts = evidence.fields().filter(({ value }) => value.kind === "amount");
  const listed = evidence.lists()[0]?.shelves.get("amount")?.entries.slice(0, MAX_BESIDE) ?? [];
  const beside = listed.filter(({ citation }) => prices.some((price) => price.citation.text === citation.text));
  const pairs = evidence.lists().flatMap((index) => prices.flatMap((price) => versionPairs(price, index)));
  const versions = pairs.flatMap(({ plain, special }) => [plain, special]);
  const fields = amounts.length <= FEW_AMOUNTS ? amounts : [];
  return [...(recorded?.tied.slice(0, 1) ?? []), ...fields, ...prices, ...beside, ...versions].map(
    ({ value }) => value,
  );
}

/** How an amount that no source gives may follow from others. `known` are the reply's amounts that were found right. */
export function workedOut(heard: Heard, known: Value[]): Standing | null {
  const { check, recorded, listed } = heard;
  const { roles, sentence, value, bound } = check.claim;
  const hasRecords = check.evidence.hasRecordsOf("amount");
  const saysItCombines = COMBINES.test(sentence.text.slice(0, value.start - sentence.start));
  // Where a tool gives that very total or fee, or an order was read, no other sum is it.
  const isRecorded =
    isWrong(recorded) && recorded?.tied.some((field) => field.roles.some((role) => roles.includes(role)));
  if ((isRecorded && !COMBINES.test(check.claim.lead)) || (listed?.isOrdered && !hasRecords && !isAdjusted(check)))
    return null;

  const order = hasRecords ? null : orderMeant(check);
  const tied = listed && listed.tied.length <= 2 && (!hasRecords || isWrong(listed)) ? listed.tied : [];
  const prices = [...(order?.lines.flatMap((line) => line.prices) ?? []), ...tied];
  if (prices.some(({ unsettled }) => unsettled)) return UNSURE;
  if (prices.some((price) => price.bundle && sameValue(price.value, value))) return null;
  const named = [...known, ...prices.flatMap(({ value, bundle }) => (bundle ? [] : value)), ...amountsNamed(check)];
  const sums = order ? sumsOf(order) : recordedSums(check);
  // Free arithmetic would support almost anything, so a tied amount may only follow from the reply's own.
  const isTied = hasRecords && !isDerived(roles) && [recorded, listed].some((said) => isWrong(said) && said?.isNamed);
  const result = calculated(check, isTied ? known : named, order?.hasUnlisted ? [] : sums, !isTied);
  // Among a call's many amounts, some sum gives almost any small fee.
  const isSetByRule = hasRecords && roles.length > 0 && roles.every((role) => role === "fee" || role === "voucher");
  if (result) {
    if (isSetByRule || bound) return UNSURE;
    const things = [...(order?.lines.map((line) => line.prices) ?? []), tied];
    const variants = calculated(check, known, [], true) ? [] : variantsAmong(check, things);
    return { status: "right", confirmed: [result], citation: null, variants };
  }

  const mayBeCombined = saysItCombines || roles.includes("difference") || (hasRecords && isDerived(roles));
  const mayFollow = mayBeCombined && mightBeCalculated(check, [...named, ...atHand(heard, prices)]);
  return mayFollow || (hasRecords && !isWrong(listed) && isRepeated(check)) ? UNSURE : null;
}
