import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Queries } from "@/lib/store/database";
import { fromJson } from "@/lib/store/json";
import { changesSince, staleReason } from "@/lib/store/queries/changes-since";
import { type Fix, liveVersion } from "@/lib/store/queries/versions";
import { isActive } from "@/lib/store/queue/jobs";

type TakenOut = Fix & { promotedIn: number };

/** The body of the one candidate in the replay of an edit: a file, Dograh's draft, or the live version without a fix. */
export type Edit = {
  /** Its name on the page. */
  file: string;
  workflow: Workflow;
  /** `otherSettings`: the draft also changes settings, such as the model, which replay leaves as they are. */
  draft?: { otherSettings: boolean };
  takesOut?: TakenOut;
};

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
  const takesOut = fromJson<Edit>(row?.body ?? null)?.takesOut;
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
