import { Refusal } from "@/lib/base/refusal";
import type { Database, Queries } from "@/lib/store/database";
import type { Prisma, Repair } from "@/lib/store/generated/client";
import { setupOf } from "@/lib/store/queries/agents";
import { countStaleCalls } from "@/lib/store/queries/calls";
import { changesSince } from "@/lib/store/queries/changes-since";
import type { StoredFailure } from "@/lib/store/queries/failures";
import { findFailure } from "@/lib/store/queries/failures";
import { hasOutdatedCalls } from "@/lib/store/queries/outdated-calls";
import type { Version } from "@/lib/store/queries/versions";
import { liveVersion } from "@/lib/store/queries/versions";
import { startJob } from "@/lib/store/queue/jobs";
import { isThorough } from "@/lib/store/settings/settings";

const GONE = "This failure no longer exists.";

async function blockerOf(db: Queries, failure: StoredFailure): Promise<string | null> {
  if (failure.cause.kind === "source") return `No patch can help. Fix ${failure.cause.source}.`;
  if (failure.resolved) return "The live version already holds a fix for this failure.";
  if (failure.callCount === 0) return "No wrong answer is left in this failure.";
  if ((await countStaleCalls(db, failure.agentId)) > 0 || (await hasOutdatedCalls(db, failure.agentId)))
    return "Some of this agent's calls wait to be checked again. Repair once that is done.";
  return null;
}

/** Why no repair of this failure can run now, or null. */
export async function repairBlocker(db: Queries, failureId: string): Promise<string | null> {
  const failure = await findFailure(db, { id: failureId });
  return failure ? blockerOf(db, failure) : GONE;
}

/** Answers with the failure's agent. */
export async function requireRepairable(db: Queries, failureId: string): Promise<string> {
  const failure = await findFailure(db, { id: failureId });
  if (!failure) throw new Refusal(GONE);
  const blocker = await blockerOf(db, failure);
  if (blocker) throw new Refusal(blocker);
  return failure.agentId;
}

/**
 * Repairs the failure on the live version, unless a repair of it is under way. `given` patches are not written, and
 * keep what holds of their evidence.
 */
export async function startRepair(
  db: Database,
  failureId: string,
  given?: { candidates: Prisma.CandidateCreateWithoutGenerationInput[]; thorough: boolean },
  automatic = false,
): Promise<void> {
  const agentId = await requireRepairable(db, failureId);
  const { revision } = await setupOf(db, agentId);
  const live = await liveVersion(db, agentId);
  const written = given && {
    replaysOnly: true,
    reuses: true,
    generations: { create: { number: 0, candidates: { create: given.candidates } } },
  };
  const thorough = await isThorough(db, given?.thorough);
  await startJob(db, {
    kind: "repair",
    activeKey: `repair:${failureId}`,
    agent: { connect: { id: agentId } },
    repair: {
      create: { failureId, baseVersionId: live.id, revision, automatic, thorough, followUpAt: new Date(), ...written },
    },
  });
}

/** Why a repair can neither resume nor be replayed more, or null. It drives the buttons and guards the action. */
export async function replayBlocker(
  db: Queries,
  { id, failureId }: Pick<Repair, "id" | "failureId">,
  { base, live }: { base: Version; live: Version },
): Promise<string | null> {
  const blocker = failureId && (await repairBlocker(db, failureId));
  if (blocker) return blocker;
  if (live.hash !== base.hash) return `v${live.number} is live now. Replay on that version.`;
  const { knowledge, correction } = await changesSince(db, id);
  return knowledge || correction
    ? "The knowledge, the rules, a goal, a scenario, a saved tool answer or a correction changed, so the saved tries no longer count. Start again."
    : null;
}
