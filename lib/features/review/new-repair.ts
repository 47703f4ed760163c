import { Refusal } from "@/lib/base/refusal";
import { requireRepairable } from "@/lib/features/repair/start-repair";
import type { Queries } from "@/lib/store/database";
import type { Prisma, Repair } from "@/lib/store/generated/client";
import { setupOf } from "@/lib/store/queries/agents";
import { createRepair } from "@/lib/store/queries/repairs";
import { liveVersion, type Version } from "@/lib/store/queries/versions";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { isThorough } from "@/lib/store/settings/settings";

/** The live version. A person's text would be lost if it were merged with a repair under way, so that is refused. */
export async function requireIdle(db: Queries, failureId: string): Promise<Version> {
  const agentId = await requireRepairable(db, failureId);
  if ((await db.job.count({ where: { ...ACTIVE, agentId, repair: { failureId } } })) > 0)
    throw new Refusal("A repair of this failure is under way. Wait for it to end, or cancel it.");
  return liveVersion(db, agentId);
}

export async function newRepair(
  db: Queries,
  live: Version,
  data: Omit<Prisma.RepairUncheckedCreateInput, "baseVersionId">,
): Promise<Repair> {
  const { revision } = await setupOf(db, live.agentId);
  const thorough = await isThorough(db, data.thorough);
  return createRepair(db, { ...data, baseVersionId: live.id, revision, thorough });
}
