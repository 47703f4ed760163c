import { giveWay } from "@/lib/base/give-way";
import { explain, Refusal } from "@/lib/base/refusal";
import { counted } from "@/lib/base/wording";
import { DograhError } from "@/lib/dograh/dograh-error";
import { fetchingFrom } from "@/lib/dograh/runs/fetch-runs";
import type { JobContext } from "@/lib/features/shared/job-context";
import { StorageError } from "@/lib/store/drivers/storage-error";
import type { Connection, DograhLink } from "@/lib/store/generated/client";
import { clientOf } from "@/lib/store/queries/dograh-link";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { noteCopies } from "./dograh-copies";
import { openImport } from "./import-runs";
import { fetchLateQa } from "./late-qa";
import { noteRuns } from "./note-runs";
import { refreshAgent } from "./refresh-agent";
import { runsToFetch } from "./run-states";
import { POLL_MS } from "./start-sync";

const RUNS_PER_BATCH = 128;

/** Brings a connected agent up to date. All that it has done is on record, so it may be cut off at any point. */
export async function runSync(context: JobContext): Promise<string | null> {
  const { db, job, signal } = context;
  const where = { agentId: job.agentId };
  const link = await db.dograhLink.findUnique({ where, include: { connection: true } });
  if (!link || (link.problem !== null && link.dueAt > new Date())) return null;
  const update = (data: Partial<DograhLink>): Promise<unknown> => db.dograhLink.updateMany({ where, data });
  const begun = new Date();
  await update({ dueAt: new Date(Number(begun) + POLL_MS) });
  await db.job.deleteMany({ where: { ...where, kind: "sync", NOT: ACTIVE } });
  try {
    await catchUp(context, link, begun);
    const failed = await db.dograhRun.count({ where: { ...where, state: "failed" } });
    const problem = failed > 0 ? `Dograh failed to give ${counted(failed, "run")}. Regraft keeps asking.` : null;
    await update({ problem, syncedAt: begun });
    return problem;
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof StorageError) throw error;
    const problem = explain(error);
    // Each of a silent server's agents would otherwise wait out its own time-outs, and hold up all other syncs.
    const isDown = error instanceof DograhError && error.fault === "unreachable";
    await db.dograhLink.updateMany({
      where: isDown ? { connectionId: link.connectionId } : where,
      data: { problem, dueAt: new Date(Date.now() + POLL_MS) },
    });
    throw new Refusal(problem);
  }
}

async function catchUp(
  { db, secret, signal, report, offerTurn }: JobContext,
  link: DograhLink & { connection: Connection },
  begun: Date,
): Promise<void> {
  const { agentId, workflowId } = link;
  const dograh = clientOf(secret, link.connection, signal);
  await noteRuns(db, dograh, link);
  let runs = await runsToFetch(db, agentId, RUNS_PER_BATCH, begun);
  // After the runs, so that the version of each is known.
  const { versions, listedTools, tools } = await refreshAgent(db, dograh, link, runs.length > 0);
  await noteCopies(db, dograh, link);
  const fetching = fetchingFrom(dograh, workflowId, versions, listedTools);
  await fetchLateQa(db, agentId, fetching);
  if (runs.length === 0) return;

  const importRuns = await openImport(db, { agentId, fetching, versions, tools });
  const total = await db.dograhRun.count({ where: { agentId, state: "waiting" } });
  for (let done = 0; runs.length > 0; runs = await runsToFetch(db, agentId, RUNS_PER_BATCH, begun)) {
    if (done > 0) await offerTurn();
    await importRuns(runs);
    done += runs.length;
    report({ work: { done, total: Math.max(done, total) } });
    await giveWay(signal);
  }
}
