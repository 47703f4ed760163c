import { DAY_MS } from "@/lib/base/durations";
import type { Person } from "@/lib/base/permissions";
import { type JobView, jobView } from "@/lib/features/shared/job-view";
import type { Queries } from "@/lib/store/database";
import { agentsOf } from "@/lib/store/queries/subjects";
import { ACTIVE } from "@/lib/store/queue/jobs";

const MOST_SHOWN = 5;
const SHOWN_FOR_MS = 7 * DAY_MS;

/** A look for one agent's fixed failure in another. */
export type SameShapeRow = { job: JobView; agent: { id: string; name: string }; fixedIn: string };

/** The latest look at each agent that has something to say: those that a fix set off, or the one at an agent. */
export async function sameShapeRows(
  db: Queries,
  where: { fixedFailureId: string } | { agentId: string },
  person: Person,
): Promise<SameShapeRow[]> {
  const jobs = await db.job.findMany({
    where: {
      ...where,
      agent: agentsOf(person),
      kind: "same_shape",
      createdAt: { gt: new Date(Date.now() - SHOWN_FOR_MS) },
      OR: [ACTIVE, { status: "cancelled" }, { message: { not: null } }],
    },
    orderBy: { createdAt: "desc" },
    distinct: "agentId",
    take: MOST_SHOWN,
    include: { agent: { select: { id: true, name: true } } },
  });
  const rows = jobs.map(async ({ agent, ...job }) => {
    const fixed = await db.agent.findFirst({
      where: { ...agentsOf(person), failures: { some: { id: job.fixedFailureId ?? "" } } },
      select: { name: true },
    });
    return { agent, job: await jobView(db, job), fixedIn: fixed?.name ?? "another agent" };
  });
  return Promise.all(rows);
}
