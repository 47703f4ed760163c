import { required } from "@/lib/base/invariant";
import type { Person } from "@/lib/base/permissions";
import type { Member } from "@/lib/features/release/line-up";
import { lineUp } from "@/lib/features/release/line-up";
import { findEdit } from "@/lib/features/repair/edits";
import type { Queries } from "@/lib/store/database";
import { OPEN_FAILURE } from "@/lib/store/queries/failures";
import { agentsOf } from "@/lib/store/queries/subjects";
import type { Version } from "@/lib/store/queries/versions";
import { liveVersion } from "@/lib/store/queries/versions";
import { undonePatches } from "./put-back";

const MOST_VERSIONS = 10;

/** What one version undid and is still to be put back. `attempt` is the latest try at that, on the live version. */
export type Undone = {
  agentId: string;
  agentName: string;
  undoneIn: number;
  live: number;
  fixes: Pick<Member, "candidateId" | "failureId" | "failureTitle" | "blocker">[];
  attempt: { repairId: string; isUnderWay: boolean; problem: string | null } | null;
};

async function attemptOf(db: Queries, live: Version, undoneIn: number): Promise<Undone["attempt"]> {
  const repairs = await db.repair.findMany({
    where: {
      failureId: null,
      baseVersionId: live.id,
      OR: [{ releaseFor: { not: null } }, { stepProblem: { not: null } }],
    },
    orderBy: { createdAt: "desc" },
    take: MOST_VERSIONS,
  });
  for (const { id, releaseFor, stepProblem } of repairs) {
    if ((await findEdit(db, id))?.edit.undoneIn === undoneIn)
      return { repairId: id, isUnderWay: releaseFor !== null, problem: stepProblem };
  }
  return null;
}

export async function undoneView(
  db: Queries,
  params: { agentId?: string },
  { person }: { person: Person },
): Promise<Undone[]> {
  const groups = await db.failure.groupBy({
    by: ["agentId", "undoneIn"],
    where: { ...OPEN_FAILURE, agentId: params.agentId, agent: agentsOf(person), undoneIn: { not: null } },
    orderBy: [{ agentId: "asc" }, { undoneIn: "desc" }],
    take: MOST_VERSIONS,
  });
  const undone: Undone[] = [];
  for (const { agentId, undoneIn } of groups) {
    const number = required(undoneIn, "the version");
    const live = await liveVersion(db, agentId);
    const { members } = await lineUp(db, live, await undonePatches(db, agentId, number));
    // A document that is stale again is replaced on its failure's page.
    if (members.length === 0) continue;
    undone.push({
      agentId,
      agentName: live.agentName,
      undoneIn: number,
      live: live.number,
      fixes: members.map(({ candidateId, failureId, failureTitle, blocker }) => ({
        candidateId,
        failureId,
        failureTitle,
        blocker,
      })),
      attempt: await attemptOf(db, live, number),
    });
  }
  return undone;
}
