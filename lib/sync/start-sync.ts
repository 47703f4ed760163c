import type { Chore } from "@/lib/jobs/chores";
import type { Database } from "@/lib/store/database";
import { ACTIVE, enqueue } from "@/lib/store/jobs";
import { RETRIED } from "./run-states";

export const POLL_MS = 30_000;

const queue = (db: Database, agentId: string): Promise<unknown> =>
  enqueue(db, { kind: "sync", activeKey: `sync:${agentId}`, agent: { connect: { id: agentId } } });

/** A sync under way may be past what is new, so the agent is also made due for the next. */
export async function startSync(db: Database, agentId: string): Promise<void> {
  const { count } = await db.dograhLink.updateMany({ where: { agentId }, data: { dueAt: new Date() } });
  if (count > 0) await queue(db, agentId);
}

/** At a person's request, which also asks at once for the runs that were to be tried later. */
export async function syncNow(db: Database, agentId: string): Promise<void> {
  await db.dograhRun.updateMany({ where: { agentId, state: { in: RETRIED } }, data: { retryAt: new Date() } });
  await startSync(db, agentId);
}

export const polling: Chore = {
  name: "poll-dograh",
  everyMs: 5_000,
  async run({ db }) {
    const due = await db.dograhLink.findMany({
      where: { dueAt: { lte: new Date() }, agent: { jobs: { none: { kind: "sync", ...ACTIVE } } } },
      select: { agentId: true },
      orderBy: { dueAt: "asc" },
    });
    for (const { agentId } of due) await queue(db, agentId);
  },
};
