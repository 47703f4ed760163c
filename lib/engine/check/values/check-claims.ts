import { dayReading, localDays } from "@/lib/engine/check/clock";
import { isFreeWord } from "@/lib/engine/values/free";
import { sameValue } from "@/lib/engine/values/same-value";
import type { FoundValue, Value } from "@/lib/engine/values/value";
import { calculated } from "./arithmetic";
import { checkEcho, checkReadBack } from "./callers-values";
import { type Claim, isOffer } from "./claims";
import { isMoment } from "./compare";
import type { Conversation } from "./conversation";
import type { Evidence } from "./evidence";
import { type Heard, isRight, isWrong } from "./heard";
import { checkListed, checkUnlisted } from "./listed/check-listed";
import { entriesWithValue } from "./listed/fact-index";
import { mentionsOf, withWeekdays } from "./mentions";
import { checkRecorded } from "./recorded/check-recorded";
import { rolesIn } from "./recorded/money-roles";
import { rolesOf } from "./recorded/tie";
import { type Case, type Standing, UNSURE } from "./standing";
import { workedOut } from "./worked-out";

export type Checked = { claim: Claim; standing: Standing };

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

/** A document gives this amount for a thing of this kind, and the record that differs is from earlier in the call. */
function mayQuoteThePolicy({ check, recorded }: Heard): boolean {
  const [{ claim, evidence }, roles, field] = [check, rolesOf(check), recorded?.against];
  if (!field || evidence.answers().some(({ ago, fields }) => ago === 0 && fields.includes(field))) return false;
  const listed = evidence.lists().flatMap((index) => entriesWithValue(index, claim.value));
  return listed.some(({ fact }) => rolesIn(fact.citation.text).some((role) => roles.includes(role)));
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
  if (recorded?.isMisplaced || mayQuoteThePolicy(heard)) return UNSURE;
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

/** Looks for support first, and fails a value only where it is surely about one fact and differs from it. */
export function checkClaims(claims: Claim[], conversation: Conversation, evidence: Evidence): Checked[] {
  const all = claims.map((claim): Heard & { standing: Standing | null } => {
    const check = { claim, mentions: withWeekdays(mentionsOf(claim, conversation), evidence), conversation, evidence };
    const recorded = checkRecorded(check);
    const heard = { check, recorded, listed: isRight(recorded) && recorded?.isNamed ? null : checkListed(check) };
    return { ...heard, standing: direct(heard) };
  });
  const amountsThatAre = (status: Standing["status"]): FoundValue[] =>
    all.flatMap(({ check: { claim }, standing }) =>
      standing?.status === status && claim.value.kind === "amount" ? claim.value : [],
    );
  const amountsNear = ({ claim }: Case): Value[] =>
    amountsThatAre("right").sort(
      (a, b) => Math.abs(a.start - claim.value.start) - Math.abs(b.start - claim.value.start),
    );
  // Twice, since a total may be said before the difference that it includes.
  for (const isLast of [false, true])
    for (const heard of all.filter(({ standing }) => !standing)) {
      const standing = indirect(heard, amountsNear(heard.check));
      if (isLast || standing.status === "right" || heard.check.claim.value.kind !== "amount") heard.standing = standing;
    }
  const confirmed = all.flatMap(({ standing }) => (standing?.status === "right" ? standing.confirmed : []));
  const doubted = amountsThatAre("unsure");
  return all.map(({ check, recorded, listed, standing }) => {
    // Once the reply has given the true value, its other values are about something else: another column, or an extra.
    const isAnswered =
      !recorded?.against?.roles.length &&
      standing?.status === "wrong" &&
      standing.truth !== null &&
      confirmed.includes(standing.truth);
    const followsADoubt = standing?.status === "wrong" && !standing.truth && calculated(check, doubted, [], false);
    if (followsADoubt) return { claim: check.claim, standing: UNSURE };
    return { claim: check.claim, standing: (isAnswered ? (listed?.besideTheTruth() ?? UNSURE) : standing) ?? UNSURE };
  });
}
