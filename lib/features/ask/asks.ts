import { Refusal } from "@/lib/base/refusal";
import type { Queries } from "@/lib/store/database";
import type { Ask, Job } from "@/lib/store/generated/client";
import { stored } from "@/lib/store/stored/stored";
import type { Answers } from "./converse";

export type StoredAsk = Omit<Ask, "lines" | "answers"> & { lines: string[]; answers: Answers; job: Job | null };

export async function findAsk(db: Queries, agentId: string, id: string): Promise<StoredAsk | null> {
  const row = await db.ask.findFirst({ where: { id, agentId } });
  if (!row) return null;
  const job = await db.job.findUnique({ where: { id: row.jobId } });
  return { ...row, job, lines: stored("texts", row.lines), answers: stored("answers", row.answers) };
}

export async function requireAsk(db: Queries, agentId: string, id: string): Promise<StoredAsk> {
  const ask = await findAsk(db, agentId, id);
  if (!ask) throw new Refusal("This conversation no longer exists.");
  return ask;
}

/** A job that was cancelled, and has been followed by another, writes nothing. */
export async function saveAnswers(db: Queries, id: string, jobId: string, answers: Answers): Promise<void> {
  await db.ask.updateMany({ where: { id, jobId }, data: { answers: JSON.stringify(answers) } });
}

/** How the names of the calls that were kept from a conversation begin. */
export function keptPrefix(askId: string): string {
  return `asked-${askId.slice(0, 8)}-`;
}
