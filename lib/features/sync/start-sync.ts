import type { Chore } from "@/lib/features/shared/chore";
import type { Database } from "@/lib/store/database";
import { audit } from "@/lib/store/queries/audit";
import { ACTIVE, startJob } from "@/lib/store/queue/jobs";
import { RETRIED } from "./run-states";

export const POLL_MS = 30_000;

const queue = (db: Database, agentId: string): Promise<unknown> =>
  startJob(db, { kind: "sync", activeKey: `sync:${agentId}`, agent: { connect: { id: agentId } } });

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

/** Tests from Dograh's editor that were left out come in too, as simulated calls. */
export async function includeTests(db: Database, agentId: string, included: boolean, by: string): Promise<void> {
  await db.$transaction(async (tx) => {
    await tx.dograhLink.updateMany({ where: { agentId }, data: { checksTests: included } });
    if (included)
      await tx.dograhRun.updateMany({ where: { agentId, state: "editor_test" }, data: { state: "waiting" } });
    const summary = `Tests from Dograh's editor are ${included ? "now" : "no longer"} checked.`;
    await audit(tx, { kind: "connection", agentId, by, summary, path: "/settings/connections" });
  });
  await startSync(db, agentId);
}

export async function startRouteMeasure(db: Database, agentId: string): Promise<void> {
  await startJob(db, { kind: "routes", activeKey: `routes:${agentId}`, agent: { connect: { id: agentId } } });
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
