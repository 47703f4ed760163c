import { required } from "@/lib/input/invariant";
import { decideFix, type FixDecision } from "@/lib/memory/remember";
import { findStanding, type Standing } from "./candidates";
import type { Queries } from "./database";
import { fixStore } from "./fix-store";
import { liveVersion } from "./versions";

async function decisionOn(db: Queries, { id, agentId, review }: Standing): Promise<FixDecision> {
  if ((await liveVersion(db, agentId)).fixes.some(({ candidateId }) => candidateId === id))
    return { decision: "promoted" };
  // A later approval does not take a rollback off the record.
  if ((await db.release.count({ where: { candidateId: id } })) > 0) return { decision: "rolled_back" };
  return review?.judgement === "rejected"
    ? { decision: "rejected", reason: review.reason ?? "" }
    : { decision: "none" };
}

/** Tells the memory where people have left a candidate. Needs no model. */
export async function rememberDecision(db: Queries, candidateId: string): Promise<void> {
  const standing = required(await findStanding(db, candidateId), "the candidate");
  await decideFix(fixStore(db), standing.repairId, standing.patch, await decisionOn(db, standing));
}
