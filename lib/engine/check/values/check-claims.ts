import { dayReading, localDays } from "@/lib/engine/check/clock";
import { isFreeWord } from "@/lib/engine/values/free";
import { sameValue } from "@/lib/engine/values/same-value";
import type { Value } from "@/lib/engine/values/value";
import { calculated, mightBeCalculated } from "./arithmetic";
import { checkEcho, checkReadBack } from "./callers-values";
import { type Claim, isOffer } from "./claims";
import { isMoment } from "./compare";
import type { Conversation } from "./conversation";
import type { Evidence } from "./evidence";
import { checkListed, checkUnlisted, type Listed } from "./listed/check-listed";
import { mentionsOf } from "./mentions";
import { checkRecorded, type Recorded } from "./recorded/check-recorded";
import { isDerived } from "./recorded/money-roles";
import { rolesOf } from "./recorded/tie";
import { type Case, type Standing, UNSURE } from "./standing";

export type Checked = { claim: Claim; standing: Standing };

type Heard = { check: Case; recorded: Recorded | null; listed: Listed | null };

const isRight = (said: { standing: Standing } | null): boolean => said?.standing.status === "right";
const isWrong = (said: { standing: Standing } | null): boolean => said?.standing.status === "wrong";

/** The one source that speaks for the claim. A tool's answer about this caller outranks a list on the same thing. */
function direct({ recorded, listed }: Heard): Standing | null {
  if (recorded && isRight(recorded)) {
    const isOfAnotherThing = !recorded.isNamed && isWrong(listed) && listed?.isNamed && listed.isPriceList;
    return isOfAnotherThing ? null : recorded.standing;
  }
  const isOutranked = isWrong(recorded) && recorded?.isNamed && !listed?.isNamedInFull;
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

/** For a claim that no source bears out. `known` are the reply's amounts that were found right. */
function indirect({ check, recorded, listed }: Heard, known: Value[]): Standing {
  const { claim, evidence } = check;
  const isAmount = claim.value.kind === "amount" && !claim.value.upper && !isFreeWord(claim.value);
  const named = [...known, ...(listed?.operands ?? []), ...(recorded?.operands ?? [])];
  // A price that is tied to one fact is that fact's. Free arithmetic would support almost anything.
  const isTied =
    [recorded, listed].some((said) => isWrong(said) && said?.isNamed) && !isDerived(rolesOf(check)) && !listed?.isTotal;
  const result = isAmount && calculated(check, isTied ? known : named, listed?.sums ?? []);
  if (result && (!isTied || known.length > 0)) return { status: "right", confirmed: [result], citation: null };

  const isToolsToGive = isMoment(claim.value) && recorded?.isToolsToGive;
  if (recorded && isToolsToGive) return recorded.standing;
  const against = [recorded, listed]
    .filter((said) => isWrong(said))
    .sort((a, b) => Number(b?.isNamed) - Number(a?.isNamed))[0];
  const supported = checkEcho(check, Boolean(against?.isNamed)) ?? (against && isAmount ? null : fromTheCall(check));
  if (supported) return supported;
  if (isOffer(claim)) return UNSURE;
  const hasRecords = evidence.fields().some(({ value }) => value.kind === claim.value.kind);
  if (isAmount && hasRecords && isDerived(rolesOf(check)) && mightBeCalculated(check, named)) return UNSURE;
  const readBack = hasRecords ? null : checkReadBack(check);
  return readBack ?? against?.standing ?? listed?.standing ?? recorded?.standing ?? checkUnlisted(check, hasRecords);
}

/** Looks for support first, and fails a value only where it is surely about one fact and differs from it. */
export function checkClaims(claims: Claim[], conversation: Conversation, evidence: Evidence): Checked[] {
  const all = claims.map((claim): Heard & { standing: Standing | null } => {
    const check = { claim, mentions: mentionsOf(claim, conversation), conversation, evidence };
    const heard = { check, recorded: checkRecorded(check), listed: checkListed(check) };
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
  return all.map(({ check, listed, standing }) => {
    // Once the reply has given the true value, its other values are about something else: another column, or an extra.
    const isAnswered = standing?.status === "wrong" && standing.truth !== null && confirmed.includes(standing.truth);
    return { claim: check.claim, standing: (isAnswered ? (listed?.besideTheTruth() ?? UNSURE) : standing) ?? UNSURE };
  });
}
