import { audit } from "../audit";
import type { Database, Queries } from "../database";

/** A null host is this machine. The examples are made up, so they may go anywhere. */
export async function mayReceive(db: Queries, agentId: string, host: string | null): Promise<boolean> {
  if (host === null) return true;
  const allowing = [{ recordedWith: { not: null } }, { recipients: { some: { host } } }];
  return (await db.agent.count({ where: { id: agentId, OR: allowing } })) > 0;
}

export function setRecipient(
  db: Database,
  { agentId, host, allowed }: { agentId: string; host: string; allowed: boolean },
  by: string,
): Promise<void> {
  return db.$transaction(async (tx) => {
    await tx.recipient.deleteMany({ where: { agentId, host } });
    if (allowed) await tx.recipient.create({ data: { agentId, host } });
    const summary = `${host} may ${allowed ? "now" : "no longer"} receive this agent's transcripts.`;
    await audit(tx, { kind: "settings", agentId, by, summary, path: `/agents/${agentId}/settings` });
  });
}
