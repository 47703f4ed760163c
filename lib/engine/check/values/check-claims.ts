import { isFreeWord } from "@/lib/engine/values/free";
import type { Value } from "@/lib/engine/values/value";
import { checkArithmetic } from "./arithmetic";
import { checkEcho, checkReadBack } from "./callers-values";
import { checkFree } from "./check-free";
import { checkRecord } from "./check-record";
import { type Claim, isPlan } from "./claims";
import { isMoment, supporting } from "./compare";
import type { Conversation } from "./conversation";
import type { Evidence } from "./evidence";
import { entriesWithValue } from "./fact-index";
import { type Case, confirmedBy, type Finding, UNLISTED } from "./finding";
import { statesHours } from "./hours";
import { mentionsOf, OWN_CLAUSE } from "./mentions";
import { bestOpinion } from "./rank-sources";
import { ordersMeant } from "./readings";
import { valueKeys } from "./terms";
import { checkTotal, mayBeATotal } from "./totals";
import type { Opinion } from "./weigh";

export type Checked = { claim: Claim; finding: Finding };

/** A value of these kinds is either on record or made up. Others may be a plan or a side remark. */
const MUST_BE_LISTED = new Set(["amount", "percentage", "phone", "address"]);

/** No fact is bound to the claim. */
function checkUnbound(check: Case): Finding {
  const { claim, evidence } = check;
  const { value } = claim;
  if (value.kind === "count" || claim.guessed) return { status: "no_claim" };
  const sources = [evidence.tools, evidence.context, evidence.knowledge, evidence.found, evidence.lookups()];
  if (sources.some(({ labelTerms }) => valueKeys(value).some((key) => labelTerms.has(key))))
    return { status: "no_claim" };
  const timetable =
    value.kind === "time" && !isPlan(claim)
      ? sources.flatMap(({ shelves }) => shelves.get("time")?.entries[0] ?? [])
      : [];
  const isOffTimetable = timetable.some(({ fact }) => fact.labelled && !fact.value.upper);
  if (!MUST_BE_LISTED.has(value.kind) && !statesHours(check) && !isOffTimetable) return { status: "unsupported" };
  // Listed under another name, it may be a paraphrase or a neighbour's value.
  const isListed =
    !value.upper && sources.some((index) => supporting(claim, entriesWithValue(index, value), "").length > 0);
  return isListed || !evidence.hasDocuments ? { status: "unsure" } : UNLISTED;
}

/** What the claim is worth as a calculation. Null when it is none, and its own fact decides. */
function asCalculation(check: Case, opinion: Opinion | null, settled: Value[]): Finding | null {
  if (check.claim.value.kind !== "amount" || check.claim.value.upper) return null;
  if (opinion?.finding.status === "right" && !mayBeATotal(check)) return null;
  const orders = ordersMeant(check);
  const total = checkTotal(check, orders, opinion);
  if (total?.status === "right" || (!total && opinion?.finding.status === "right")) return total;
  const computed = checkArithmetic(check, orders, settled);
  return computed?.status === "right" || total?.status !== "wrong" ? (computed ?? total) : total;
}

function decide(check: Case, opinion: Opinion | null, settled: Value[]): Finding {
  const finding = opinion?.finding;
  const computed = asCalculation(check, opinion, settled);
  if (computed?.status === "right") return computed;
  if (finding?.status === "right") {
    const isWrittenDown = finding.citation?.source === "knowledge" && check.claim.value.kind === "phone";
    return computed ?? (isWrittenDown ? checkReadBack(check) : null) ?? finding;
  }
  const isThreshold =
    opinion?.binding.best.every(({ fact }) => fact.bound === "limit") && check.claim.bound !== "limit";
  const isLive = finding?.status === "wrong" && finding.citation?.source === "tool";
  const contradicted =
    computed !== null ||
    (finding?.status === "wrong" &&
      !isThreshold &&
      (isLive || opinion?.binding.namedAt !== Infinity || check.claim.value.kind !== "amount"));
  const record = isMoment(check.claim.value) ? checkRecord(check) : null;
  return (
    record ??
    checkEcho(check, contradicted) ??
    (isLive ? null : checkReadBack(check)) ??
    computed ??
    finding ??
    checkUnbound(check)
  );
}

/** Once the reply has given the true value, its other values are about something else: another column, or an extra. */
function besideTheTruth(check: Case, opinion: Opinion, finding: Finding): Finding {
  const others = statesHours(check) ? [] : supporting(check.claim, opinion.binding.wide, "");
  if (others.length > 0) return confirmedBy(others);
  return opinion.binding.namedAt === OWN_CLAUSE || statesHours(check) ? finding : checkUnbound(check);
}

export function checkClaims(claims: Claim[], conversation: Conversation, evidence: Evidence): Checked[] {
  const settled: Value[] = [];
  const weighed = claims.map((claim) => {
    const check = { claim, mentions: mentionsOf(claim, conversation), conversation, evidence };
    const opinion = bestOpinion(check);
    const finding = isFreeWord(claim.value) ? checkFree(check, opinion) : decide(check, opinion, settled);
    if (finding.status === "right" && claim.value.kind === "amount") settled.unshift(claim.value);
    return { check, opinion, finding };
  });
  const confirmed = new Set(weighed.flatMap(({ finding }) => (finding.status === "right" ? finding.confirmed : [])));
  return weighed.map(({ check, opinion, finding }) => {
    const isAnswered = finding.status === "wrong" && finding.truth !== null && confirmed.has(finding.truth);
    return { claim: check.claim, finding: isAnswered && opinion ? besideTheTruth(check, opinion, finding) : finding };
  });
}
