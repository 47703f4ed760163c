import { DAY_MS } from "@/lib/base/durations";
import { log } from "@/lib/base/log";
import { type Fetched, type Fetching, fetchRuns } from "@/lib/dograh/runs/fetch-runs";
import { versionOfRun } from "@/lib/dograh/runs/test-runs";
import type { Versions } from "@/lib/dograh/versions";
import { canRun } from "@/lib/dograh/versions";
import type { Call } from "@/lib/engine/calls/call";
import { CallError, refuseLongUtterances } from "@/lib/engine/calls/call-error";
import { callFromRun } from "@/lib/engine/calls/dograh-run";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Tool } from "@/lib/engine/workflow/tools";
import { retentionDays } from "@/lib/features/privacy/retention";
import type { Database } from "@/lib/store/database";
import type { DograhRun } from "@/lib/store/generated/client";
import { keepDraft } from "./keep-draft";
import { whenToAskForQa } from "./late-qa";
import { afterMiss } from "./run-states";
import { type Settled, settleRuns } from "./settle-runs";

export type Importing = {
  agentId: string;
  fetching: Omit<Fetching, "keepsTests">;
  versions: Versions;
  tools: Tool[];
};

type Placed = { id: number; run: DograhRun; versionId: string; workflow: Workflow; draftId?: string };

/** Gives what fetches a batch of runs and settles each. What arrived before a failure is kept. */
export async function openImport(db: Database, importing: Importing): Promise<(runs: DograhRun[]) => Promise<void>> {
  const { agentId, fetching, versions } = importing;
  const rows = await db.version.findMany({ where: { agentId }, select: { id: true, dograhId: true } });
  const recorded = new Map(
    [versions.live, ...versions.older].flatMap((version) => {
      const versionId = rows.find(({ dograhId }) => dograhId === version.id)?.id;
      const workflow = version.workflow_json;
      return versionId && canRun(workflow) ? [[version, { versionId, workflow }] as const] : [];
    }),
  );

  const drafts = new Map<number | null, Promise<Omit<Placed, "id" | "run"> | undefined>>();
  /** A draft keeps its id when it is published, so an earlier test is checked against what it became. */
  function draftOf({ definitionId }: DograhRun): Promise<Omit<Placed, "id" | "run"> | undefined> {
    const draft = [versions.draft, versions.live, ...versions.older].find((each) => each?.id === definitionId);
    const versionId = recorded.get(versions.live)?.versionId;
    const placing =
      drafts.get(definitionId) ??
      keepDraft(db, agentId, draft).then((kept) => (kept && versionId ? { ...kept, versionId } : undefined));
    drafts.set(definitionId, placing);
    return placing;
  }

  return async (runs) => {
    const settled: Settled[] = [];
    const placed: Placed[] = [];
    const keptSince = Date.now() - ((await retentionDays(db)) ?? Infinity) * DAY_MS;
    for (const run of runs) {
      const listed = { id: run.runId, definition_id: run.definitionId, created_at: run.createdAt.toISOString() };
      const version = versionOfRun(listed, versions);
      const ranOn =
        version === "draft_test" ? await draftOf(run) : version !== "unknown_version" && recorded.get(version);
      if (Number(run.createdAt) < keptSince) settled.push({ run, outcome: { state: "not_kept" } });
      else if (ranOn) placed.push({ id: run.runId, run, ...ranOn });
      else settled.push({ run, outcome: { state: "unknown_version" } });
    }
    const now = new Date();
    // Read for each batch, since it may be turned on in the middle of a long import.
    const keepsTests = (await db.dograhLink.count({ where: { agentId, checksTests: true } })) > 0;
    try {
      await fetchRuns({ ...fetching, keepsTests }, placed, (place, fetched) => {
        const { run, versionId, draftId } = place;
        if (fetched === "editor_test") settled.push({ run, outcome: { state: fetched } });
        else if (typeof fetched === "string") settled.push({ run, outcome: afterMiss(run, fetched, now) });
        else {
          const call = readRun(fetched, place, importing);
          settled.push(
            call
              ? {
                  run: { ...run, retryAt: whenToAskForQa(call, place.workflow, run.createdAt) },
                  call,
                  versionId,
                  draftId,
                }
              : { run, outcome: { state: "unreadable" } },
          );
        }
      });
    } finally {
      await settleRuns(db, agentId, settled);
    }
  };
}

function readRun(
  { run, isTest }: Exclude<Fetched, string>,
  { id, workflow, draftId }: Placed,
  { agentId, tools }: Importing,
): Call | null {
  try {
    const call = callFromRun(run, workflow, tools);
    refuseLongUtterances(call);
    return { ...call, simulated: isTest || draftId !== undefined };
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    log.warn("A run from Dograh cannot be read.", { agentId, run: id, cause: error.message });
    return null;
  }
}
