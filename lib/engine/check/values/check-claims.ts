import { dayReading, localDays } from "@/lib/engine/check/clock";
import { sameValue } from "@/lib/engine/values/same-value";
import type { Value } from "@/lib/engine/values/value";
import { amongTheRest } from "./among-the-rest";
import { checkEcho, checkReadBack } from "./callers-values";
import { type Claim, isAnAmount, isOffer } from "./claims";
import type { Conversation } from "./conversation";
import type { Evidence } from "./evidence";
import { checkListed } from "./listed/check-listed";
import { entriesWithValue } from "./listed/fact-index";
import { checkUnlisted } from "./listed/unlisted";
import { mentionsOf, withWeekdays } from "./mentions";
import { rolesIn } from "./money-roles";
import { checkRecorded, isFresh } from "./recorded/check-recorded";
import { mayBeAnotherOption, referenceOf } from "./references";
import { type Case, type Checked, isRight, isWrong, type Standing, UNSURE } from "./standing";
import { type Heard, workedOut } from "./sums/worked-out";
import { withVariants } from "./variants";

/** What a fee would be need not be what a tool says that it was. */
const IN_GENERAL = /\b(?:would|normally|usually|otherwise|standard|if)\b/i;

function hear(check: Case): Heard {
  const recorded = checkRecorded(check);
  const isSettled = isRight(recorded) && recorded?.isNamed;
  return { check, recorded, listed: isSettled ? null : checkListed(check) };
}

/** A source has the value. A tool's answer about this caller outranks a document on the same thing. */
function direct({ check, recorded, listed }: Heard): Standing | null {
  if (recorded && isRight(recorded)) {
    const isOfAnotherThing = isWrong(listed) && listed?.isNamed && listed.tied.every(({ fact }) => fact.labelled);
    return isOfAnotherThing ? null : recorded.standing;
  }
  if (recorded?.standing.status === "wrong" && recorded.standing.said) return recorded.standing;
  if (!listed || !isRight(listed)) return null;
  if (!isWrong(recorded) || !recorded?.isNamed) return listed.standing;
  return check.claim.roles.includes("fee") && IN_GENERAL.test(check.claim.sentence.text) ? UNSURE : null;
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
  if (!isWrong(recorded) || recorded?.tied.some((field) => isFresh(check, field))) return false;
  const listed = check.evidence.lists().flatMap((index) => entriesWithValue(index, check.claim.value));
  return listed.some(({ citation }) => rolesIn(citation.text).some((role) => check.claim.roles.includes(role)));
}

/** No source has the value. `known` are the reply's amounts that were found right, nearest first. */
function indirect(heard: Heard, known: Value[]): Standing {
  const { check, recorded, listed } = heard;
  const { claim, evidence } = check;
  const isTheCallers = claim.roles.includes("limit");
  const result = isAnAmount(claim) && !isTheCallers ? workedOut(heard, known) : null;
  if (result?.status === "right") return result;
  // The caller's wish for a time, a day or a number of seats does not outweigh the tool's answer.
  if (recorded && isWrong(recorded) && ["time", "date", "count"].includes(claim.value.kind)) return recorded.standing;
  const wrong = [recorded, listed].filter(isWrong);
  const against = wrong.find((opinion) => opinion?.isNamed) ?? wrong[0];
  const supported =
    checkEcho(check, Boolean(against?.isNamed) && !isTheCallers && !/\byour $/i.test(claim.lead)) ??
    (against && isAnAmount(claim) ? null : fromTheCall(check));
  if (supported) return supported;
  if (mayQuoteThePolicy(heard) || (isOffer(claim) && !against)) return UNSURE;
  const readBack = evidence.hasRecordsOf(claim.value.kind) && !isTheCallers ? null : checkReadBack(check);
  return readBack ?? result ?? (against ?? listed ?? recorded)?.standing ?? checkUnlisted(check);
}

/** Looks for support first, and fails a value only where it is surely about one fact and differs from it. */
export function checkClaims(claims: Claim[], conversation: Conversation, evidence: Evidence): Checked[] {
  const all = claims.map((claim) => {
    const reference = referenceOf(claim, conversation);
    const mentions = withWeekdays(mentionsOf(claim, conversation, reference?.option), evidence);
    const heard = hear({ claim, mentions, conversation, evidence });
    return { claim, heard, reference, standing: direct(heard) ?? UNSURE };
  });
  const amountsNear = ({ value }: Claim): Value[] =>
    all
      .flatMap((each) => (isRight(each) && each.claim.value.kind === "amount" ? each.claim.value : []))
      .sort((a, b) => Math.abs(a.start - value.start) - Math.abs(b.start - value.start));
  const open = all.filter(({ heard }) => !direct(heard));
  // Twice, since a total may be said before the difference that it includes.
  for (const each of [...open, ...open.filter(({ claim }) => isAnAmount(claim))])
    if (!isRight(each)) each.standing = indirect(each.heard, amountsNear(each.claim));
  const weighed = all.map(({ claim, heard, reference, standing }) => {
    const isOfAnother = standing.status === "right" && reference && mayBeAnotherOption(claim, reference);
    return { claim, standing: isOfAnother ? UNSURE : amongTheRest(heard, standing, all) };
  });
  return weighed.map((each) => ({ claim: each.claim, standing: withVariants(each, weighed) }));
}
