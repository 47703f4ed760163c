import { randomUUID } from "node:crypto";
import type { Database, Queries, Transaction } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { ACTIVE, ended, type Job, type JobProgress, send } from "./jobs";
import { kindsIn, type Lane, MOST_CUT_OFF, type Ticket } from "./queue";

/** `claim` names this run on the row. Once another run has put its own there, this one can write nothing more. */
export type ClaimedJob = Job & { claim: string; ticket: Ticket };

export const ticketOf = (claim: string): string => claim.replace(/\/.*/, "");

/** An agent has one check running at most. */
export const BEHIND_A_CHECK = {
  kind: "check",
  agent: { jobs: { some: { kind: "check", status: "running" } } },
} satisfies Prisma.JobWhereInput;

async function claim(tx: Transaction, ticket: Ticket): Promise<ClaimedJob | null> {
  const { jobId: id, cutOff } = ticket;
  const job = await tx.job.findFirst({ where: { id, ...ACTIVE } });
  // A running job is taken over only when its own ticket comes round again.
  if (!job || (job.status === "running" && job.claim && ticketOf(job.claim) !== ticket.id)) return null;
  if (job.status === "queued" && (await tx.job.count({ where: { id, ...BEHIND_A_CHECK } })) > 0) {
    await tx.queue.send(tx, job, true);
    return null;
  }
  if (cutOff >= MOST_CUT_OFF) {
    const message = `Regraft stopped ${cutOff} times while it ran this job. The process may be short of memory.`;
    await tx.job.update({ where: { id }, data: { ...ended("failed", message), claim: null } });
    return null;
  }
  const held = { claim: `${ticket.id}/${randomUUID()}`, progress: null };
  const data = { status: "running" as const, startedAt: job.startedAt ?? new Date(), ...held };
  return { ...(await tx.job.update({ where: { id }, data })), ...held, ticket };
}

/** Takes the lane's next job, which no other worker gets while this one keeps renewing its claim. */
export async function claimJob(db: Database, lane: Lane): Promise<ClaimedJob | null> {
  for (;;) {
    const ticket = await db.queue.next(db, lane);
    if (!ticket) return null;
    const job = await db.$transaction((tx) => claim(tx, ticket));
    if (job) return job;
    await db.queue.drop(ticket);
  }
}

async function updateClaimed(db: Queries, { claim }: ClaimedJob, data: Prisma.JobUpdateInput): Promise<boolean> {
  return (await db.job.updateMany({ where: { claim, status: "running" }, data })).count > 0;
}

/** False once the job has ended or another run has it, even if it has since been queued again. */
export async function renewClaim(db: Database, job: ClaimedJob, progress: JobProgress): Promise<boolean> {
  const isHeld = await updateClaimed(db, job, { progress: JSON.stringify(progress) });
  if (isHeld) await db.queue.keep(job.ticket);
  return isHeld;
}

/** Leaves an unfinished job for any worker: the next to be free, or with `last` once those that wait have begun. */
export async function releaseClaim(db: Database, job: ClaimedJob, last = false): Promise<boolean> {
  const place = last ? { status: "queued" as const, createdAt: new Date() } : {};
  const wasHeld = await db.$transaction(async (tx) => {
    const isHeld = await updateClaimed(tx, job, { claim: null, cutOff: 0, ...place });
    if (isHeld) await send(tx, { ...job, ...place });
    return isHeld;
  });
  if (wasHeld) await db.queue.drop(job.ticket);
  return wasHeld;
}

export async function finishJob(
  db: Database,
  job: ClaimedJob,
  status: "done" | "failed",
  message: string | null,
): Promise<boolean> {
  const wasHeld = await updateClaimed(db, job, ended(status, message));
  if (wasHeld) await db.queue.drop(job.ticket);
  return wasHeld;
}

export async function othersWait(db: Queries, { agentId, ticket }: ClaimedJob): Promise<boolean> {
  const where = { kind: { in: kindsIn(ticket.lane) }, agentId: { not: agentId }, status: "queued" as const };
  return (await db.job.findFirst({ where: { ...where, NOT: BEHIND_A_CHECK }, select: { id: true } })) !== null;
}
