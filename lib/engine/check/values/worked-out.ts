import { sameValue } from "@/lib/engine/values/same-value";
import type { Value } from "@/lib/engine/values/value";
import { calculated, isAdjusted, mightBeCalculated } from "./arithmetic";
import { type Heard, isRight, isWrong } from "./heard";
import { isDerived } from "./recorded/money-roles";
import { rolesOf } from "./recorded/tie";
import { type Case, type Standing, UNSURE } from "./standing";

/** The amount is said to come of several. */
const COMBINES = /^\W*with\b|\b(?:including|making|makes|brings?|adds? up)\b/i;
const FEW_AMOUNTS = 12;

/** The agent says again what it may have worked out earlier, and no tool has spoken since. */
function isRepeated({ claim, conversation, evidence }: Case): boolean {
  const turns = Math.min(conversation.depth, evidence.answers()[0]?.ago ?? 0);
  const earlier = Array.from({ length: turns }, (_, ago) => conversation.agent(ago + 1).values);
  const own = conversation.agent(0).values.filter(({ start }) => start < claim.value.start);
  return [...own, ...earlier.flat()].some((said) => sameValue(said, claim.value));
}

/** The reply says that it combined amounts, and some of those at hand would give this one. */
function mayBeCombined({ check, recorded, listed }: Heard, known: Value[]): boolean {
  const { sentence, value } = check.claim;
  if (!COMBINES.test(sentence.text.slice(0, value.start - sentence.start)) && !rolesOf(check).includes("difference"))
    return false;
  const amounts = check.evidence.fields().flatMap((field) => (field.value.kind === "amount" ? field.value : []));
  const tied = recorded?.against ? [recorded.against.value] : [];
  return mightBeCalculated(check, [
    ...known,
    ...tied,
    ...(amounts.length <= FEW_AMOUNTS ? amounts : []),
    ...(listed?.atHand() ?? []),
  ]);
}

/** How an amount that no source gives may follow from others. `known` are the reply's amounts that were found right. */
export function workedOut(heard: Heard, known: Value[], hasRecords: boolean): Standing | null {
  const { check, recorded, listed } = heard;
  const roles = rolesOf(check);
  const isRecordedAsSuch = Boolean(recorded?.against?.roles.some((role) => roles.includes(role)));
  // Where an order was read, or a tool gives that very total or fee, no other sum is it.
  const isOrder = listed?.isTotal && !hasRecords && !isAdjusted(check);
  if (isOrder || (isRecordedAsSuch && isRight(listed))) return null;

  const ofLists = hasRecords && !isWrong(listed) ? [] : (listed?.operands ?? []);
  const named = [...known, ...ofLists, ...(recorded?.operands ?? [])];
  const sums = [...(listed?.sums ?? []), ...(isRecordedAsSuch ? [] : (recorded?.sums ?? []))];
  // Free arithmetic would support almost anything, so a tied amount may only follow from the reply's own.
  const isTied =
    (isWrong(recorded) && recorded?.isNamed && (isRecordedAsSuch || !isDerived(roles))) || listed?.isOneOfSeveral;
  const result = calculated(check, isTied ? known : named, sums, !isTied);
  // Among a call's many amounts, some sum gives almost any small fee.
  const isSetByRule = hasRecords && roles.length > 0 && roles.every((role) => role === "fee" || role === "voucher");
  if (result && !isSetByRule) return { status: "right", confirmed: [result], citation: null };

  if (isRecordedAsSuch && !COMBINES.test(check.claim.lead)) return null;
  const mayFollow =
    hasRecords && ((isDerived(roles) && mightBeCalculated(check, named)) || (!isWrong(listed) && isRepeated(check)));
  return result || mayFollow || mayBeCombined(heard, known) ? UNSURE : null;
}
