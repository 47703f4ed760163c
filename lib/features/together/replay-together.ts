import type { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import { counted } from "@/lib/base/wording";
import { asReplayed } from "@/lib/engine/evolve/repair-failure";
import { diffWorkflows } from "@/lib/engine/workflow/diff";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { workflowProblems } from "@/lib/engine/workflow/validate";
import { holdsPatch } from "@/lib/features/release/holds-patch";
import type { Member } from "@/lib/features/release/line-up";
import { blockersOf, lineUp, nameOf } from "@/lib/features/release/line-up";
import { patchedOrNull } from "@/lib/features/release/still-applies";
import { queueEdit } from "@/lib/features/repair/queue-edit";
import type { Database } from "@/lib/store/database";
import type { Version } from "@/lib/store/queries/versions";
import { liveVersion } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import type { togetherSchema } from "./together-schemas";

/** Why the second of two patches cannot follow the first, or null. Each applies to the workflow by itself. */
function clashOf(workflow: Workflow, first: Member, second: Member): string | null {
  if (first.failureId === second.failureId) return "are for the same failure";
  const one = asReplayed(workflow, first.patch);
  const both = patchedOrNull(one, second.patch);
  if (!both || (holdsPatch(one, first.patch) && !holdsPatch(both, first.patch))) return "edit the same text";
  if (diffWorkflows(one, both).length === 0) return "make the same change";
  return workflowProblems(both).length > workflowProblems(workflow).length
    ? "leave a workflow that Dograh would refuse"
    : null;
}

function refuseBlocked(members: Member[]): void {
  const blockers = blockersOf(members);
  if (blockers) throw new Refusal(blockers);
}

/**
 * Queues the replay of patches that are lined up. It is as thorough as any of theirs, and what was accepted there stays
 * so.
 */
export async function queueTogether(
  db: Database,
  live: Version,
  { members, workflow }: { members: Member[]; workflow: Workflow },
  putBack?: { undoneIn: number; releaseFor: string },
): Promise<string> {
  const sources = await db.repair.findMany({ where: { id: { in: members.map(({ repairId }) => repairId) } } });
  const accepted = JSON.stringify([...new Set(sources.flatMap((repair) => stored("texts", repair.accepted)))].sort());
  const file = putBack
    ? `Putting back what v${putBack.undoneIn} undid`
    : `${counted(members.length, "patch", "patches")} as one version`;
  const combines = members.map(({ candidateId, failureId }) => ({ candidateId, failureId }));
  const edit = { file, workflow, combines, undoneIn: putBack?.undoneIn };
  const thorough = sources.some((repair) => repair.thorough);
  return queueEdit(db, live.agentId, edit, thorough, {
    baseVersionId: live.id,
    accepted,
    releaseFor: putBack?.releaseFor,
  });
}

/** Queues the replay of the live version with all of these patches, and answers with its id. */
export async function replayTogether(
  db: Database,
  { agentId, candidateIds }: z.infer<typeof togetherSchema>,
): Promise<string> {
  const live = await liveVersion(db, agentId);
  const ids = [...new Set(candidateIds)];
  const alone: Member[] = [];
  for (const id of ids) alone.push(...(await lineUp(db, live, [id])).members);
  refuseBlocked(alone);
  const clashes = alone.flatMap((second, at) =>
    alone.slice(0, at).flatMap((first) => {
      const clash = clashOf(live.workflow, first, second);
      return clash ? `${nameOf(first)} and ${nameOf(second)} ${clash}.` : [];
    }),
  );
  if (clashes.length > 0) throw new Refusal(`${clashes.join(" ")} Choose one of each pair.`);
  const together = await lineUp(db, live, ids);
  refuseBlocked(together.members);
  return queueTogether(db, live, together);
}
