import type { Queries } from "../database";

/** Whether a channel wants weekly summaries and has had none since this time. */
export async function owesSummary(db: Queries, since: Date): Promise<boolean> {
  const unserved = { alerts: { none: { topic: "summary", createdAt: { gte: since } } } };
  return (await db.channel.count({ where: { ...unserved, NOT: { muted: { contains: '"summary"' } } } })) > 0;
}
