import { NO_SPEND, type Spend } from "@/lib/models/spend";
import type { Queries } from "./database";

/** Days end at midnight UTC. */
export function todaysAccount(limit: "day" | "checking"): string {
  return `${limit} ${new Date().toISOString().slice(0, 10)}`;
}

/** An account is a job's id, or a day's. */
export async function spentBy(db: Queries, account: string): Promise<Spend> {
  return (await db.spend.findUnique({ where: { account }, omit: { account: true, jobId: true } })) ?? NO_SPEND;
}

export async function charge(db: Queries, account: string, spend: Spend, jobId?: string): Promise<void> {
  const update = Object.fromEntries(Object.entries(spend).map(([field, increment]) => [field, { increment }]));
  await db.spend.upsert({ where: { account }, create: { account, jobId, ...spend }, update });
}
