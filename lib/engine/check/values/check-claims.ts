import { dayReading, localDays } from "@/lib/engine/check/clock";
import { isFreeWord } from "@/lib/engine/values/free";
import { sameValue } from "@/lib/engine/values/same-value";
import type { Value } from "@/lib/engine/values/value";
import { calculated, isAdjusted, mightBeCalculated } from "./arithmetic";
import { checkEcho, checkReadBack } from "./callers-values";
import { type Claim, isOffer } from "./claims";
import { isMoment } from "./compare";
import type { Conversation } from "./conversation";
import type { Evidence } from "./evidence";
import { checkListed, checkUnlisted, type Listed } from "./listed/check-listed";
import { type Mention, mentionsOf } from "./mentions";
import { checkRecorded, type Recorded } from "./recorded/check-recorded";
import { isDerived } from "./recorded/money-roles";
import { rolesOf } from "./recorded/tie";
import { type Case, type Standing, UNSURE } from "./standing";
import { WEEKDAYS } from "./terms";

export type Checked = { claim: Claim; standing: Standing };

type Heard = { check: Case; recorded: Recorded | null; listed: Listed | null };

const isRight = (said: { standing: Standing } | null): boolean => said?.standing.status === "right";
const isWrong = (said: { standing: Standing } | null): boolean => said?.standing.status === "wrong";

/** The one source that speaks for the claim. A tool's answer about this caller outranks a list on the same thing. */
function direct({ check, recorded, listed }: Heard): Standing | null {
  if (recorded && isRight(recorded)) {
    const isOfAnotherThing = !recorded.isNamed && isWrong(listed) && listed?.isNamed && listed.isPriceList;
    return isOfAnotherThing ? null : recorded.standing;
  }
  // What a fee would be need not be what a tool says that it was.
  const isInGeneral = /\b(?:would|normally|usually|otherwise|standard|if)\b/i.test(check.claim.sentence.text);
  if (isWrong(recorded) && isRight(listed) && rolesOf(check).includes("fee") && isInGeneral) return UNSURE;
  if (recorded?.standing.status === "wrong" && recorded.standing.said) return recorded.standing;
  const isOutranked =
    isWrong(recorded) &&
    recorded?.isNamed &&
    (!listed?.isNamedInFull ||
      listed.isTotal ||
      recorded.against?.labelTerms.some((term) => listed.subject.includes(term)));
  return listed && isRight(listed) && !isOutranked ? listed.standing : null;
}

/** What the agent asked a tool for, and today's date, are true without being an answer. */
function fromTheCall({ claim, evidence }: Case): Standing | null {
  const given = evidence
    .answers()
    .flatMap(({ given }) => given)
    .find(({ value }) => sameValue(value, claim.value));
  if (given && !isOffer(claim)) return { status: "right", confirmed: [], citation: given.citation };
  const clock = claim.value.kind === "date" ? evidence.clock() : undefined;
  const days = clock?.now ? localDays(clock.now, clock).flatMap((day) => [day, day.plus({ days: 1 })]) : [];
  const isNear =
    /\b(?:today|tomorrow)\b/i.test(claim.sentence.text) &&
    days.some((day) => claim.value.readings.includes(dayReading(day)));
  return isNear ? { status: "right", confirmed: [], citation: null } : null;
}

/** The agent says again what it may have worked out earlier, and no tool has spoken since. */
function isRepeated({ claim, conversation, evidence }: Case): boolean {
  const { values } = conversation.agent(0);
  const earlier = Array.from(
    { length: Math.min(conversation.depth, evidence.answers()[0]?.ago ?? 0) },
    (_, ago) => conversation.agent(ago + 1).values,
  );
  return [...values.filter(({ start }) => start < claim.value.start), ...earlier.flat()].some((said) =>
    sameValue(said, claim.value),
  );
}

/** The amount is said to come of several. */
const COMBINES = /^\W*with\b|\b(?:including|making|makes|brings?|adds? up)\b/i;
const FEW_AMOUNTS = 12;

/** How an amount that no source gives may follow from others. `known` are the reply's amounts that were found right. */
function workedOut({ check, recorded, listed }: Heard, known: Value[], hasRecords: boolean): Standing | null {
  const roles = rolesOf(check);
  const isRecordedAsSuch = Boolean(recorded?.against?.roles.some((role) => roles.includes(role)));
  // Where an order was read, or a tool gives that very total or fee, no other sum is it.
  const isOrder = listed?.isTotal && !hasRecords && !isAdjusted(check);
  if (isOrder || (isRecordedAsSuch && isRight(listed))) return null;
  const ofLists = hasRecords && !isWrong(listed) ? [] : (listed?.operands ?? []);
  const named = [...known, ...ofLists, ...(recorded?.operands ?? [])];
  // Free arithmetic would support almost anything, so a tied amount may only follow from the reply's own.
  const isTied =
    (isWrong(recorded) && recorded?.isNamed && (isRecordedAsSuch || !isDerived(roles))) || listed?.isOneOfSeveral;
  const result = calculated(
    check,
    isTied ? known : named,
    [...(listed?.sums ?? []), ...(isRecordedAsSuch ? [] : (recorded?.sums ?? []))],
    !isTied,
  );
  // Among a call's many amounts, some sum gives almost any small fee.
  const isSetByRule = hasRecords && roles.length > 0 && roles.every((role) => role === "fee" || role === "voucher");
  if (result && !isSetByRule) return { status: "right", confirmed: [result], citation: null };
  if (result && !isRecordedAsSuch) return UNSURE;
  if (isRecordedAsSuch && !COMBINES.test(check.claim.lead)) return null;
  const mayFollow = (isDerived(roles) && mightBeCalculated(check, named)) || (!isWrong(listed) && isRepeated(check));
  if (hasRecords && mayFollow) return UNSURE;
  if (
    !COMBINES.test(check.claim.sentence.text.slice(0, check.claim.value.start - check.claim.sentence.start)) &&
    !roles.includes("difference")
  )
    return null;
  const amounts = check.evidence.fields().flatMap(({ value }) => (value.kind === "amount" ? value : []));
  const atHand = [
    ...known,
    ...(recorded?.against ? [recorded.against.value] : []),
    ...(amounts.length <= FEW_AMOUNTS ? amounts : []),
    ...(listed?.atHand() ?? []),
  ];
  return mightBeCalculated(check, atHand) ? UNSURE : null;
}

/** For a claim that no source bears out. */
function indirect(heard: Heard, known: Value[]): Standing {
  const { check, recorded, listed } = heard;
  const { claim, evidence } = check;
  const isAmount = claim.value.kind === "amount" && !claim.value.upper && !isFreeWord(claim.value);
  const hasRecords = evidence.fields().some(({ value }) => value.kind === claim.value.kind);
  const isBudget = isAmount && rolesOf(check).includes("limit");
  const result = isAmount && !isBudget ? workedOut(heard, known, hasRecords) : null;
  if (result?.status === "right") return result;
  if (isMoment(claim.value) && recorded?.isToolsToGive) return recorded.standing;
  const against = [recorded, listed]
    .filter((said) => isWrong(said))
    .sort((a, b) => Number(b?.isNamed) - Number(a?.isNamed))[0];
  const supported =
    checkEcho(check, Boolean(against?.isNamed) && !isBudget && !/\byour $/i.test(claim.lead)) ??
    (against && isAmount ? null : fromTheCall(check));
  if (supported) return supported;
  if (recorded?.isMisplaced) return UNSURE;
  if (isOffer(claim) && !against) return UNSURE;
  const readBack = hasRecords && !isBudget ? null : checkReadBack(check);
  return (
    readBack ??
    result ??
    against?.standing ??
    listed?.standing ??
    recorded?.standing ??
    checkUnlisted(check, hasRecords)
  );
}

/** "Tomorrow" picks a day's hours as its weekday does. */
function withWeekdays(mentions: Mention[], evidence: Evidence): Mention[] {
  return mentions.map((mention) => {
    const word = /\b(?:today|tonight|(?<!after )tomorrow)\b/i.exec(mention.text)?.[0].toLowerCase();
    const clock = word && !WEEKDAYS.some((day) => mention.terms.has(day)) ? evidence.clock() : undefined;
    const [today, other] = clock?.now ? localDays(clock.now, clock) : [];
    const weekday = today && !other && WEEKDAYS[today.plus({ days: Number(word === "tomorrow") }).weekday - 1];
    return weekday && !/\b(?:are|help) you today\b/i.test(mention.text)
      ? { ...mention, terms: new Set([...mention.terms, weekday]) }
      : mention;
  });
}

/** Looks for support first, and fails a value only where it is surely about one fact and differs from it. */
export function checkClaims(claims: Claim[], conversation: Conversation, evidence: Evidence): Checked[] {
  const all = claims.map((claim): Heard & { standing: Standing | null } => {
    const check = { claim, mentions: withWeekdays(mentionsOf(claim, conversation), evidence), conversation, evidence };
    const recorded = checkRecorded(check);
    const heard = { check, recorded, listed: isRight(recorded) && recorded?.isNamed ? null : checkListed(check) };
    return { ...heard, standing: direct(heard) };
  });
  const amountsNear = ({ claim }: Case): Value[] =>
    all
      .flatMap((other) =>
        other.standing?.status === "right" && other.check.claim.value.kind === "amount" ? other.check.claim.value : [],
      )
      .sort((a, b) => Math.abs(a.start - claim.value.start) - Math.abs(b.start - claim.value.start));
  // Twice, since a total may be said before the difference that it includes.
  for (const isLast of [false, true])
    for (const heard of all.filter(({ standing }) => !standing)) {
      const standing = indirect(heard, amountsNear(heard.check));
      if (isLast || standing.status === "right" || heard.check.claim.value.kind !== "amount") heard.standing = standing;
    }
  const confirmed = all.flatMap(({ standing }) => (standing?.status === "right" ? standing.confirmed : []));
  return all.map(({ check, recorded, listed, standing }) => {
    // Once the reply has given the true value, its other values are about something else: another column, or an extra.
    const isAnswered =
      !recorded?.against?.roles.length &&
      standing?.status === "wrong" &&
      standing.truth !== null &&
      confirmed.includes(standing.truth);
    const doubted = all.flatMap((other) =>
      other.standing?.status === "unsure" && other.check.claim.value.kind === "amount" ? other.check.claim.value : [],
    );
    const followsADoubt = standing?.status === "wrong" && !standing.truth && calculated(check, doubted, [], false);
    if (followsADoubt) return { claim: check.claim, standing: UNSURE };
    return { claim: check.claim, standing: (isAnswered ? (listed?.besideTheTruth() ?? UNSURE) : standing) ?? UNSURE };
  });
}
