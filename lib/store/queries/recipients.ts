import type { Database, Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { ended } from "@/lib/store/queue/jobs";
import { audit } from "./audit";
import { SAMPLE } from "./examples";

/** A sample agent, until somebody adds a real call to it. */
export const MADE_UP = {
  ...SAMPLE,
  calls: { none: { simulated: false, recorded: false } },
} satisfies Prisma.AgentWhereInput;

/** A null host is this machine. What is made up may go anywhere. */
export async function mayReceive(db: Queries, agentId: string, host: string | null): Promise<boolean> {
  if (host === null) return true;
  const allowing = [MADE_UP, { recipients: { some: { host } } }];
  return (await db.agent.count({ where: { id: agentId, OR: allowing } })) > 0;
}

/** Taking a host off the list stops the jobs that may be sending to it. */
export function setRecipient(
  db: Database,
  { agentId, host, allowed }: { agentId: string; host: string; allowed: boolean },
  by: string,
): Promise<void> {
  return db.$transaction(async (tx) => {
    await tx.recipient.deleteMany({ where: { agentId, host } });
    if (allowed) await tx.recipient.create({ data: { agentId, host } });
    else {
      const where = { agentId, status: "running", kind: { notIn: ["sync", "senso"] } } satisfies Prisma.JobWhereInput;
      await tx.job.updateMany({ where, data: ended("cancelled", null) });
    }
    const summary = `${host} may ${allowed ? "now" : "no longer"} receive this agent's transcripts.`;
    await audit(tx, { kind: "settings", agentId, by, summary, path: `/agents/${agentId}/settings` });
  });
}
