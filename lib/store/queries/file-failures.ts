import { required } from "@/lib/base/invariant";
import { isAboutTheAnswer } from "@/lib/engine/blame/correction";
import type { Blame } from "@/lib/engine/blame/failure";
import { failureKey, failureTitle } from "@/lib/engine/blame/group-failures";
import type { Call } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Queries } from "@/lib/store/database";
import type { Failure, Prisma } from "@/lib/store/generated/client";
import type { Stored } from "@/lib/store/stored/stored";
import { stored } from "@/lib/store/stored/stored";
import { AUTOMATION, audit } from "./audit";
import { NOT_DISMISSED } from "./failures";
import { indexOfAnswer } from "./wrong-answers";

export type FailureExample = Stored<"failureExample">;

export type FailedTurn = { callId: number; turn: number; call: Call; verdict: Verdict; blame: Blame };

/** `fixed` holds the failures whose fixes were in the version that the call ran on. */
export type Sighting = FailedTurn & { workflow: Workflow; startedAt: Date; version: number; fixed: string[] };

/** Enough turns to find one that does more than repeat an earlier answer, which shows the cause less well. */
const EXAMPLES_TRIED = 20;

export function exampleOf({ callId, turn, call, verdict }: FailedTurn): FailureExample {
  return {
    callId,
    turn,
    caller: call.turns[turn]?.caller?.slice(0, 200) ?? null,
    said: verdict.wrongSpan?.text ?? null,
    truth: verdict.truth,
    rule: verdict.citation?.source === "rule" ? verdict.citation.text : null,
    byPerson: verdict.decidedBy === "person",
  };
}

function shown(turns: FailedTurn[]): { blame: string; example: string } {
  const turn = required(turns.find((each) => !each.blame.repeats) ?? turns[0], "a failed turn");
  return { blame: JSON.stringify(turn.blame), example: JSON.stringify(exampleOf(turn)) };
}

/** A dismissal covers the mistakes that the failure held. Conduct that is "not important" is so in any words. */
async function notDismissed(db: Queries, failure: Failure, sightings: Sighting[]): Promise<Sighting[]> {
  const { id: failureId, dismissedAt, dismissedWhy } = failure;
  const { failureType } = stored("blame", failure.blame).signature;
  if (!dismissedAt || (dismissedWhy === "not_important" && !isAboutTheAnswer(failureType))) return [];
  const gists = sightings.map(
    ({ verdict, call, turn }) => indexOfAnswer(verdict, required(call.turns[turn], "the turn")).gist,
  );
  const covered = await db.verdict.groupBy({ by: ["gist"], where: { failureId, gist: { in: gists } } });
  const where = { failureId, callId: { in: sightings.map(({ callId }) => callId) } };
  const held = await db.verdict.findMany({ where, select: { callId: true, turn: true } });
  return sightings.filter(
    ({ callId, turn }, index) =>
      !covered.some(({ gist }) => gist === gists[index]) &&
      !held.some((row) => row.callId === callId && row.turn === turn),
  );
}

/** The key without the traits that a fix itself changes, as by attaching a document. */
function faultOf({ cause, signature }: Blame): string {
  return failureKey({
    cause,
    signature: { ...signature, role: "greeting", lookupAvailable: false, lookupInvoked: false },
  });
}

async function knownFailure(db: Queries, agentId: string, { blame, fixed }: Sighting): Promise<Failure | undefined> {
  const exact = await db.failure.findUnique({ where: { agentId_key: { agentId, key: failureKey(blame) } } });
  if (exact) return exact;
  const earlier = await db.failure.findMany({ where: { id: { in: fixed } } });
  return earlier.find((failure) => faultOf(stored("blame", failure.blame)) === faultOf(blame));
}

/** Files turns that share a key and a version, and answers with their failure's id. The caller counts the calls. */
export async function fileSightings(db: Queries, agentId: string, sightings: Sighting[]): Promise<string> {
  const first = required(sightings[0], "a failed turn");
  const known = await knownFailure(db, agentId, first);
  const times = [
    ...sightings.map(({ startedAt }) => startedAt),
    ...(known ? [known.firstSeen, known.lastSeen] : []),
  ].map(Number);
  const seen = { firstSeen: new Date(Math.min(...times)), lastSeen: new Date(Math.max(...times)) };
  if (!known) {
    const named = { key: failureKey(first.blame), title: failureTitle(first.workflow, first.blame) };
    return (await db.failure.create({ data: { agentId, ...named, ...shown(sightings), ...seen } })).id;
  }
  // A late call from before the fix does not reopen the failure.
  const regressed = known.resolvedIn !== null && first.version >= known.resolvedIn;
  const others = await notDismissed(db, known, sightings);
  const example =
    others.length > 0
      ? { ...shown(others), dismissedAt: null }
      : (regressed || known.callCount === 0) && shown(sightings);
  // Whoever dismissed it did not know that its fix would fail.
  const reopened = regressed && !known.regressed && { regressed, ...NOT_DISMISSED };
  await db.failure.update({ where: { id: known.id }, data: { ...seen, ...example, ...reopened } });
  if (others.length > 0) {
    const summary = `Reopened “${known.title}”, for a wrong answer that was not among those dismissed.`;
    await audit(db, { kind: "dismissal", agentId, by: AUTOMATION, summary, path: `/failures/${known.id}` });
  }
  return known.id;
}

/** In the order in which their calls came in. */
export async function failedTurns(
  db: Queries,
  where: Prisma.VerdictWhereInput,
  window: { skip?: number; take: number } = { take: EXAMPLES_TRIED },
): Promise<FailedTurn[]> {
  const rows = await db.verdict.findMany({
    where,
    orderBy: [{ callId: "asc" }, { turn: "asc" }],
    ...window,
    include: { call: { select: { transcript: true } } },
  });
  return rows.map(({ callId, turn, finding, call: { transcript } }) => {
    const { verdict, blame } = stored("finding", finding);
    return {
      callId,
      turn,
      verdict,
      blame: required(blame, "a blame"),
      call: stored("call", required(transcript, "a transcript").body),
    };
  });
}

/** Describes a failure afresh from the turns that it has now. With none, it keeps its last example. */
export async function redescribeFailure(db: Queries, failureId: string): Promise<void> {
  const { resolvedIn } = await db.failure.findUniqueOrThrow({ where: { id: failureId } });
  const sinceFix =
    resolvedIn === null ? [] : await failedTurns(db, { failureId, call: { version: { number: { gte: resolvedIn } } } });
  const turns = sinceFix.length > 0 ? sinceFix : await failedTurns(db, { failureId });
  const endOf = async (startedAt: Prisma.SortOrder): Promise<Date | undefined> => {
    const select = { call: { select: { startedAt: true } } };
    return (await db.verdict.findFirst({ where: { failureId }, orderBy: { call: { startedAt } }, select }))?.call
      .startedAt;
  };
  const seen = turns.length > 0 && { ...shown(turns), firstSeen: await endOf("asc"), lastSeen: await endOf("desc") };
  await db.failure.update({ where: { id: failureId }, data: { regressed: sinceFix.length > 0, ...seen } });
}
