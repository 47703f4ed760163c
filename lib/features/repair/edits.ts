import type { Queries } from "@/lib/store/database";
import { changesSince, staleReason } from "@/lib/store/queries/changes-since";
import { liveVersion } from "@/lib/store/queries/versions";
import { isActive } from "@/lib/store/queue/jobs";
import type { Stored } from "@/lib/store/stored/stored";
import { stored } from "@/lib/store/stored/stored";

export type Edit = Stored<"edit">;

type TakenOut = NonNullable<Edit["takesOut"]>;

/** `blocker` says why it cannot be released now. It drives the button and guards the action. */
export type Removal = TakenOut & { agentId: string; replayedId: string; isHeld: boolean; blocker: string | null };

export async function findRemoval(db: Queries, repairId: string): Promise<Removal | null> {
  const generations = await db.generation.findMany({
    where: { repairId, repair: { failureId: null } },
    select: { id: true },
  });
  const row = await db.candidate.findFirst({
    where: { generationId: { in: generations.map(({ id }) => id) } },
    include: {
      generation: { select: { repair: { select: { job: true, baseVersion: { omit: { definition: true } } } } } },
    },
  });
  const takesOut = stored("edit", row?.body ?? null)?.takesOut;
  if (!row || !takesOut) return null;
  const { job, baseVersion: base } = row.generation.repair;
  const live = await liveVersion(db, base.agentId);
  const stale = staleReason(await changesSince(db, repairId));
  const isHeld = live.fixes.some(({ candidateId }) => candidateId === takesOut.candidateId);
  const blockers = [
    !isHeld && `v${live.number} is live, and does not hold this fix.`,
    isActive(job) && "The replay is still running.",
    row.outcome !== "survived" && "A fix can be taken out only once that has passed replay.",
    base.hash !== live.hash && `This was replayed on v${base.number}, and v${live.number} is live now.`,
    stale,
  ];
  return { ...takesOut, agentId: base.agentId, replayedId: row.id, isHeld, blocker: blockers.find(Boolean) || null };
}
