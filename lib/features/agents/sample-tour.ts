import type { Person } from "@/lib/base/permissions";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { originOf } from "@/lib/store/queries/examples";
import { agentsOf } from "@/lib/store/queries/subjects";

/** `done` once a person has taken the step on this failure. */
type Task = { failureId: string; done: boolean };

/** What a newcomer can try in the sample data. A part is null when its agent has been removed. */
export type SampleTour = { review: Task | null; repair: Task | null; watchedAgentId: string | null };

async function taskIn(
  db: Queries,
  where: Prisma.FailureWhereInput,
  doneBy: Prisma.GenerationWhereInput,
): Promise<Task | null> {
  const failure = await db.failure.findFirst({
    where,
    orderBy: { firstSeen: "asc" },
    select: {
      id: true,
      resolvedIn: true,
      repairs: { where: { generations: { some: doneBy } }, take: 1, select: { id: true } },
    },
  });
  return failure && { failureId: failure.id, done: failure.resolvedIn !== null || failure.repairs.length > 0 };
}

export async function sampleTour(db: Queries, person: Person): Promise<SampleTour | null> {
  const sample = (name: Parameters<typeof originOf>[0]): Prisma.AgentWhereInput => ({
    ...agentsOf(person),
    origin: originOf(name),
  });
  const tour = {
    review: await taskIn(
      db,
      { agent: sample("bike-rental"), repairs: { some: {} } },
      { candidates: { some: { reviews: { some: {} } } } },
    ),
    repair: await taskIn(db, { agent: sample("clinic") }, { outcome: "fix_found" }),
    watchedAgentId: (await db.agent.findFirst({ where: sample("car-repair-shop"), select: { id: true } }))?.id ?? null,
  };
  return Object.values(tour).some(Boolean) ? tour : null;
}
