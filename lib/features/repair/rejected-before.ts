import { groupedBy } from "@/lib/base/grouped-by";
import type { RepairInput } from "@/lib/engine/evolve/repair-failure";
import type { Queries } from "@/lib/store/database";
import { changesSince } from "@/lib/store/queries/changes-since";
import { stored } from "@/lib/store/stored/stored";
export type Rejected = NonNullable<RepairInput["rejected"]>;

type Grounds = { id?: string; failureId: string; baseVersionId: string; model: string | null };

/** What earlier repairs of the failure rejected on this version and model, where nothing has outdated that since. */
export async function rejectedBefore(
  db: Queries,
  { id, failureId, baseVersionId, model }: Grounds,
  callNames: Set<string>,
): Promise<Rejected> {
  const repairs = await db.repair.findMany({
    where: { id: { not: id }, failureId, baseVersionId, model },
    select: { generations: { select: { id: true } } },
  });
  const generationId = { in: repairs.flatMap(({ generations }) => generations.map((each) => each.id)) };
  const rows = await db.candidate.findMany({
    where: { outcome: "rejected", generationId },
    select: { body: true, decision: true, generation: { select: { repairId: true } } },
    orderBy: [{ rejectedAt: "asc" }, { position: "asc" }],
  });
  const rejected: Rejected = [];
  for (const [repairId, own] of groupedBy(rows, ({ generation }) => generation.repairId)) {
    const { knowledge, correction } = await changesSince(db, repairId);
    for (const row of knowledge || correction ? [] : own) {
      const decision = stored("decision", row.decision);
      if (decision && (!decision.killedBy || callNames.has(decision.killedBy.callId)))
        rejected.push({ patch: stored("candidate", row.body).patch, decision });
    }
  }
  return rejected;
}
