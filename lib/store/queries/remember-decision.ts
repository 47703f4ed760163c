import { required } from "@/lib/base/invariant";
import { decideFix, type FixDecision } from "@/lib/engine/memory/remember";
import type { Queries } from "@/lib/store/database";
import { findStanding, type Standing } from "./candidates";
import { fixStore } from "./fix-store";
import { promoting } from "./promotions";
import { liveVersion } from "./versions";

async function decisionOn(db: Queries, { id, agentId, review, undoneIn }: Standing): Promise<FixDecision> {
  if ((await liveVersion(db, agentId)).fixes.some(({ candidateId }) => candidateId === id)) {
    const version = { release: promoting(id) };
    const worse = await db.watch.count({ where: { state: "worse", checkedAlike: true, version } });
    return { decision: worse > 0 ? "worsened" : "promoted" };
  }
  // A later approval does not take a rollback off the record. A fix that a colleague's draft undid was never judged bad.
  if (undoneIn === null && (await db.release.count({ where: promoting(id) })) > 0) return { decision: "rolled_back" };
  return review?.judgement === "rejected"
    ? { decision: "rejected", reason: review.reason ?? "" }
    : { decision: "none" };
}

/** Tells the memory where a candidate stands, and its twins in the failure's other repairs, which share rejections. */
export async function rememberDecision(db: Queries, candidateId: string): Promise<void> {
  const { patchHash, generation } = await db.candidate.findUniqueOrThrow({
    where: { id: candidateId },
    select: { patchHash: true, generation: { select: { repair: { select: { id: true, failureId: true } } } } },
  });
  const { id: repairId, failureId } = generation.repair;
  const twins = await db.candidate.findMany({
    where: { patchHash, generation: { repair: { failureId, id: { not: repairId } } } },
    select: { id: true },
  });
  for (const { id } of [...twins, { id: candidateId }]) {
    const standing = required(await findStanding(db, id), "the candidate");
    await decideFix(fixStore(db), standing.repairId, standing.patch, await decisionOn(db, standing));
  }
}
