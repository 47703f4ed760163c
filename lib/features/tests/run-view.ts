import type { Call } from "@/lib/engine/calls/call";
import { demandsOf } from "@/lib/engine/check/goals/scenario-faults";
import type { Verdict } from "@/lib/engine/check/verdict";
import { nodeNamesOf } from "@/lib/engine/workflow/graph";
import { type JobView, jobView } from "@/lib/features/shared/job-view";
import type { Paging } from "@/lib/features/shared/paging";
import { pageOf } from "@/lib/features/shared/paging";
import type { Queries } from "@/lib/store/database";
import type { TrySummary } from "@/lib/store/queries/test-tries";
import { triesOf } from "@/lib/store/queries/test-tries";
import { versionById } from "@/lib/store/queries/versions";
import { isActive } from "@/lib/store/queue/jobs";
import { stored } from "@/lib/store/stored/stored";
import { repairBlockerOf } from "./file-try";
import type { ResultRow, RunRow, Standing } from "./run-rows";
import { resultRow, runRows, SCORE } from "./run-rows";
import { outdatedReason } from "./start-run";

export type RunView = {
  agentId: string;
  run: RunRow;
  model: string | null;
  job: JobView;
  tries: { done: number; total: number };
  outdated: string | null;
  results: ResultRow[];
  paging: Paging;
};

const WORST_FIRST: Standing[] = ["fail", "error", "inconclusive", "waiting", "pass"];

export async function runView(
  db: Queries,
  { id: agentId, run: id, page, show }: { id: string; run: string; page: number; show?: Standing },
): Promise<RunView | null> {
  const found = await db.testRun.findFirst({
    where: { id, agentId },
    omit: { workflow: true },
    include: { job: true },
  });
  const [run] = await runRows(db, { id, agentId });
  if (!found || !run) return null;
  const rows = await db.testResult.findMany({ where: { runId: id }, select: SCORE, orderBy: { id: "asc" } });
  const all = rows.map((row) => resultRow(row, run.active)).filter(({ standing }) => !show || standing === show);
  // Rows keep their places for as long as they change.
  if (!run.active) all.sort((a, b) => WORST_FIRST.indexOf(a.standing) - WORST_FIRST.indexOf(b.standing));
  const { paging, window } = pageOf(page, all.length);
  const sum = (field: "played" | "planned"): number => rows.reduce((total, row) => total + row[field], 0);
  return {
    agentId,
    run,
    model: found.model,
    job: await jobView(db, found.job),
    tries: { done: sum("played"), total: sum("planned") },
    outdated: await outdatedReason(db, found),
    results: all.slice(window.skip, window.skip + window.take),
    paging,
  };
}

export type ResultView = {
  result: ResultRow;
  active: boolean;
  /** What the scenario asks, each as a sentence. */
  demands: string[];
  brief: string | null;
  tries: TrySummary[];
  /** The try that was asked for, or else the first of the worst. */
  open: (TrySummary & { call: Call; verdicts: Verdict[] }) | null;
  names: Record<string, string>;
  repairBlocker: string | null;
};

export async function resultView(
  db: Queries,
  { agentId, result: id, try: asked }: { agentId: string; result: number; try?: number },
): Promise<ResultView | null> {
  const row = await db.testResult.findFirst({
    where: { id, run: { agentId } },
    include: { run: { include: { job: { select: { status: true } } } } },
  });
  if (!row) return null;
  const { run } = row;
  const scenario = stored("scenario", row.scenario);
  const workflow = stored("workflow", run.workflow) ?? (await versionById(db, run.versionId)).workflow;
  const tries = await triesOf(db, id);
  const shown =
    tries.find(({ number }) => number === asked) ??
    WORST_FIRST.flatMap((worst) => tries.filter(({ outcome }) => outcome === worst))[0];
  const played = shown && (await db.testTry.findFirst({ where: { resultId: id, number: shown.number } }));
  const active = isActive(run.job);
  return {
    result: resultRow(row, active),
    active,
    demands: demandsOf(scenario, workflow).map(({ text }) => text),
    brief: scenario.caller ?? null,
    tries,
    open: shown && played ? { ...shown, ...stored("tryBody", played.body) } : null,
    names: nodeNamesOf(workflow),
    repairBlocker: await repairBlockerOf(db, run),
  };
}
