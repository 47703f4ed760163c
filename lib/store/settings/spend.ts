import { NO_SPEND, type Spend } from "@/lib/engine/models/spend";
import type { Queries } from "@/lib/store/database";

const omit = { account: true, jobId: true } as const;

/** Days end at midnight UTC. */
export function todaysAccount(limit: "day" | "checking"): string {
  return `${limit} ${new Date().toISOString().slice(0, 10)}`;
}

/** An account is a job's id, or a day's. */
export async function spentBy(db: Queries, account: string): Promise<Spend> {
  return (await db.spend.findUnique({ where: { account }, omit })) ?? NO_SPEND;
}

/** Answers with the account's new total. */
export function charge(db: Queries, account: string, spend: Spend, jobId?: string): Promise<Spend> {
  const update = Object.fromEntries(Object.entries(spend).map(([field, increment]) => [field, { increment }]));
  return db.spend.upsert({ where: { account }, create: { account, jobId, ...spend }, update, omit });
}
