import { randomUUID } from "node:crypto";
import type { Database, Queries } from "@/lib/store/database";
import { sharingOf } from "@/lib/store/drivers/sharing";
import type { Prisma } from "@/lib/store/generated/client";
import { ended, type Job, type JobProgress } from "./jobs";
import { kindsIn, type Lane } from "./lanes";

const CLAIM_MS = 30_000;
/** A job that takes its process down, as by running out of memory, must not do so for ever. */
const MOST_CUT_OFF = 10;
const ANNOUNCED_AT_ONCE = 20;

export type ClaimedJob = Job & { claim: string };

const expiry = (): Date => new Date(Date.now() + CLAIM_MS);

/** Jobs that wait, and those whose worker has let go or fallen silent. An agent has one check running at most. */
function claimable(): Prisma.JobWhereInput {
  const checking = { kind: "check", agent: { jobs: { some: { kind: "check", status: "running" } } } } as const;
  return {
    status: { in: ["queued", "running"] },
    OR: [
      { status: "queued", NOT: checking },
      { status: "running", OR: [{ claimedUntil: null }, { claimedUntil: { lt: new Date() } }] },
    ],
  };
}

async function waitingIn(db: Queries, lane: Lane, take: number): Promise<string[]> {
  const where = { kind: { in: kindsIn(lane) }, ...claimable() };
  return (await db.job.findMany({ where, select: { id: true }, orderBy: { createdAt: "asc" }, take })).map(
    ({ id }) => id,
  );
}

/** Rows are announced from here, not when they are written, so no crash can part a job from its message. */
async function nextIn(db: Database, lane: Lane): Promise<string | null> {
  const messages = sharingOf(db)?.messages;
  const waiting = await waitingIn(db, lane, messages ? ANNOUNCED_AT_ONCE : 1);
  if (!messages || waiting.length === 0) return waiting[0] ?? null;
  const announced = await messages.receive(lane);
  if (announced) return announced;
  await messages.announce(lane, waiting);
  return messages.receive(lane);
}

async function claim(tx: Queries, id: string): Promise<ClaimedJob | null> {
  const job = await tx.job.findFirst({ where: { id, ...claimable() } });
  if (!job) return null;
  const cutOff = job.status === "running" && job.claim ? job.cutOff + 1 : 0;
  if (cutOff >= MOST_CUT_OFF) {
    const message = `Regraft stopped ${cutOff} times while it ran this job. The process may be short of memory.`;
    await tx.job.update({ where: { id }, data: { ...ended("failed", message), claim: null } });
    return null;
  }
  const held = { claim: randomUUID(), claimedUntil: expiry(), cutOff, progress: null };
  const data = { status: "running" as const, startedAt: job.startedAt ?? new Date(), ...held };
  return { ...(await tx.job.update({ where: { id }, data })), ...held };
}

/** Takes the lane's next job, which no other worker gets while this one keeps renewing its claim. */
export async function claimJob(db: Database, lane: Lane): Promise<ClaimedJob | null> {
  for (;;) {
    const id = await nextIn(db, lane);
    const job = id === null ? null : await db.$transaction((tx) => claim(tx, id));
    if (job || id === null) return job;
  }
}

async function updateClaimed(db: Queries, { claim }: ClaimedJob, data: Prisma.JobUpdateInput): Promise<boolean> {
  return (await db.job.updateMany({ where: { claim, status: "running" }, data })).count > 0;
}

/** False once the job has ended or another run has it, even if it has since been queued again. */
export function renewClaim(db: Queries, job: ClaimedJob, progress: JobProgress): Promise<boolean> {
  return updateClaimed(db, job, { claimedUntil: expiry(), progress: JSON.stringify(progress) });
}

/** Leaves an unfinished job for any worker to take up at once. */
export function releaseClaim(db: Queries, job: ClaimedJob): Promise<boolean> {
  return updateClaimed(db, job, { claim: null, claimedUntil: null });
}

export function finishJob(
  db: Queries,
  job: ClaimedJob,
  status: "done" | "failed",
  message: string | null,
): Promise<boolean> {
  return updateClaimed(db, job, ended(status, message));
}
