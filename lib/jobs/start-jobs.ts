import { required } from "@/lib/input/invariant";
import { Refusal } from "@/lib/server/refusal";
import { setupOf } from "@/lib/store/agents";
import { countStaleCalls, markDue } from "@/lib/store/calls";
import type { Database, Queries } from "@/lib/store/database";
import { findFailure } from "@/lib/store/failures";
import type { Prisma } from "@/lib/store/generated/client";
import { enqueue } from "@/lib/store/jobs";
import { isThorough } from "@/lib/store/settings";
import { liveVersion } from "@/lib/store/versions";

/** Never merged with a check under way, which may be just about to end. One with nothing to do costs nothing. */
export function startCheck(db: Database, agentId: string, confirmed = false): Promise<void> {
  return enqueue(db, { kind: "check", confirmed, agent: { connect: { id: agentId } } });
}

/** Each call keeps its verdicts until it has new ones. */
export async function checkAgain(db: Database, agentId: string): Promise<void> {
  await markDue(db, agentId);
  await startCheck(db, agentId);
}

export function startSensoUpload(db: Database, agentId: string): Promise<void> {
  return enqueue(db, { kind: "senso", activeKey: `senso:${agentId}`, agent: { connect: { id: agentId } } });
}

export function startProbe(db: Database, agentId: string): Promise<void> {
  return enqueue(db, { kind: "probe", activeKey: `probe:${agentId}`, agent: { connect: { id: agentId } } });
}

/** Why no repair of this failure can run now, or null. */
export async function repairBlocker(db: Queries, failureId: string): Promise<string | null> {
  const failure = await findFailure(db, { id: failureId });
  if (!failure) return "This failure no longer exists.";
  if (failure.cause.kind === "source") return `No patch can help. Fix ${failure.cause.source}.`;
  if (failure.resolved) return "The live version already holds a fix for this failure.";
  if (failure.callCount === 0) return "No wrong answer is left in this failure.";
  if ((await countStaleCalls(db, failure.agentId)) > 0)
    return "Some of this agent's calls wait to be checked again. Repair once that is done.";
  return null;
}

/** Answers with the failure's agent. */
export async function requireRepairable(db: Queries, failureId: string): Promise<string> {
  const blocker = await repairBlocker(db, failureId);
  if (blocker) throw new Refusal(blocker);
  return required(await findFailure(db, { id: failureId }), "the failure").agentId;
}

/** Repairs the failure on the live version, unless a repair of it is under way. `given` patches are not written. */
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
    generations: { create: { number: 0, candidates: { create: given.candidates } } },
  };
  const thorough = await isThorough(db, given?.thorough);
  await enqueue(db, {
    kind: "repair",
    activeKey: `repair:${failureId}`,
    agent: { connect: { id: agentId } },
    repair: {
      create: { failureId, baseVersionId: live.id, revision, automatic, thorough, followUpAt: new Date(), ...written },
    },
  });
}
