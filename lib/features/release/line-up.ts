import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import { asReplayed } from "@/lib/engine/evolve/repair-failure";
import { nodeName } from "@/lib/engine/workflow/graph";
import type { Patch } from "@/lib/engine/workflow/patch";
import { OPERATOR_TITLES } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { promotionBlocker, reviewBlocker } from "@/lib/features/review/blockers";
import type { Queries } from "@/lib/store/database";
import type { Standing } from "@/lib/store/queries/candidates";
import { findStanding } from "@/lib/store/queries/candidates";
import type { Changes } from "@/lib/store/queries/changes-since";
import { findFailure } from "@/lib/store/queries/failures";
import { repairById } from "@/lib/store/queries/repairs";
import type { Version } from "@/lib/store/queries/versions";
import { findVersion } from "@/lib/store/queries/versions";
import { whyItNoLongerApplies } from "./still-applies";
/** One of several patches that are to go live together. `blocker` says why it cannot. */
export type Member = {
  candidateId: string;
  failureId: string;
  failureTitle: string;
  title: string;
  target: string;
  patch: Patch;
  repairId: string;
  approvedBy: string | null;
  blocker: string | null;
};

const UNCHANGED: Changes = { knowledge: false, correction: false, pin: null, model: null };

export const nameOf = ({ title, failureTitle }: Member): string => `“${title}” for “${failureTitle}”`;

/** Names each patch that is blocked, and why. */
export function blockersOf(members: Member[]): string | null {
  return members.flatMap((member) => (member.blocker ? `${nameOf(member)}: ${member.blocker}` : [])).join(" ") || null;
}

/** All that would stop its promotion, but for the age of its own replay: the one of them all takes that one's place. */
async function blockerOf(db: Queries, standing: Standing, live: Version, writtenFor: Workflow): Promise<string | null> {
  const { id, failureId, patch, outcome, repairId } = standing;
  const ownBlocker = reviewBlocker(standing, live);
  if (ownBlocker) return ownBlocker;
  if (outcome !== "survived") return "Its failure did not come back in replay, so it can be promoted only by itself.";
  if ((await findFailure(db, { id: failureId }))?.resolved)
    return "The live version already holds a fix for this failure.";
  const { patchHash } = await db.candidate.findUniqueOrThrow({ where: { id }, select: { patchHash: true } });
  const rejectedAt = { gt: (await repairById(db, repairId)).createdAt };
  const rejections = await db.candidate.count({
    where: { patchHash, rejectedAt, generation: { repair: { failureId } } },
  });
  const failedSince = standing.failedSince || rejections > 0;
  return (
    whyItNoLongerApplies(patch, writtenFor, live.workflow) ??
    promotionBlocker({ ...standing, failedSince, base: live, changes: UNCHANGED }, live)
  );
}

/** Applies the patches to a version in turn, as replay sees them, and leaves out each that is blocked. */
export async function lineUp(
  db: Queries,
  live: Version,
  candidateIds: string[],
): Promise<{ members: Member[]; workflow: Workflow }> {
  const members: Member[] = [];
  let { workflow } = live;
  for (const candidateId of candidateIds) {
    const standing = await findStanding(db, candidateId);
    if (standing?.agentId !== live.agentId)
      throw new Refusal("One of these patches is not this agent's, or no longer exists.");
    const { failureId, patch, repairId, review, base } = standing;
    const writtenFor = required(
      await findVersion(db, { agentId: live.agentId, number: base.number }),
      "its version",
    ).workflow;
    const blocker = await blockerOf(db, standing, { ...live, workflow }, writtenFor);
    if (!blocker) workflow = asReplayed(workflow, patch);
    members.push({
      candidateId,
      failureId,
      failureTitle: required(await findFailure(db, { id: failureId }), "the failure").title,
      title: OPERATOR_TITLES[patch.operator],
      target: nodeName(writtenFor, patch.node),
      patch,
      repairId,
      approvedBy: review?.judgement === "approved" ? review.by : null,
      blocker,
    });
  }
  return { members, workflow };
}
