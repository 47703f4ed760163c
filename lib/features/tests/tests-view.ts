import { DAY_MS } from "@/lib/base/durations";
import { required } from "@/lib/base/invariant";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { edgesExpectedBy } from "@/lib/engine/converse/draft-scenarios";
import { cannotBePlayed, hashOfScenario, problemIn } from "@/lib/engine/converse/try-scenario";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { edgeTitle, subjectOf } from "@/lib/features/shared/condition-choices";
import { type JobView, jobView } from "@/lib/features/shared/job-view";
import type { Paging } from "@/lib/features/shared/paging";
import { pageOf } from "@/lib/features/shared/paging";
import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import { savedScenarios } from "@/lib/store/queries/scenarios";
import { findVersion } from "@/lib/store/queries/versions";
import { isActive } from "@/lib/store/queue/jobs";
import { stored } from "@/lib/store/stored/stored";
import type { ResultRow, RunRow, Standing } from "./run-rows";
import { resultRow, runRows, SCORE } from "./run-rows";

type LastResult = ResultRow & { runId: string; title: string; edges: string[] };

export type ScenarioRow = {
  id: string;
  name: string;
  /** How many lines its caller says. Null for a brief. */
  lines: number | null;
  from: string | null;
  standing: Standing | "not_run";
  problem: string | null;
  last: LastResult | null;
};

export type TestsView = {
  agentId: string;
  live: number;
  counts: Record<ScenarioRow["standing"], number>;
  scenarios: ScenarioRow[];
  paging: Paging;
  /** The ids of the edges that a scenario covers, and the names of the others. */
  coverage: { covered: string[]; uncovered: { id: string; text: string }[]; edges: number };
  runs: RunRow[];
  /** The job that rewrites briefs, while it runs or has something to say. */
  briefs: JobView | null;
};

const MOST_UNCOVERED_LISTED = 20;

/** By the scenario's hash, from runs on a live version. A run that has yet to play a scenario leaves its earlier result. */
async function lastResults(db: Queries, runs: RunRow[], hashes: string[]): Promise<Map<string, LastResult>> {
  const onLive = new Map(runs.flatMap((run) => (run.target === "live" ? [[run.id, run]] : [])));
  const newest = await db.testResult.groupBy({
    by: ["hash"],
    where: { runId: { in: [...onLive.keys()] }, played: { gt: 0 } },
    _max: { id: true },
  });
  const current = new Set(hashes);
  const last = new Map<string, LastResult>();
  for await (const ids of inBatches(newest.flatMap(({ hash, _max }) => (current.has(hash) && _max.id) || []))) {
    const select = { ...SCORE, runId: true, hash: true, edges: true };
    for (const row of await db.testResult.findMany({ where: { id: { in: ids } }, select })) {
      const { id: runId, title, active } = required(onLive.get(row.runId), "the run");
      last.set(row.hash, { ...resultRow(row, active), runId, title, edges: stored("texts", row.edges) });
    }
  }
  return last;
}

function coverageOf(workflow: Workflow, playable: Scenario[], taken: string[]): TestsView["coverage"] {
  const covered = new Set([...edgesExpectedBy(playable), ...taken]);
  const { edges } = workflow;
  return {
    edges: edges.length,
    covered: edges.flatMap(({ id }) => (covered.has(id) ? id : [])),
    uncovered: edges
      .filter(({ id }) => !covered.has(id))
      .slice(0, MOST_UNCOVERED_LISTED)
      .map((edge) => ({ id: edge.id, text: edgeTitle(workflow, edge) })),
  };
}

async function briefsJob(db: Queries, agentId: string): Promise<JobView | null> {
  const job = await db.job.findFirst({ where: { agentId, kind: "briefs" }, orderBy: { createdAt: "desc" } });
  const isNews = job && (isActive(job) || (job.message !== null && Date.now() - Number(job.finishedAt) < DAY_MS));
  return isNews ? jobView(db, job) : null;
}

export async function testsView(
  db: Queries,
  { id: agentId, page, show }: { id: string; page: number; show?: ScenarioRow["standing"] },
): Promise<TestsView | null> {
  const live = await findVersion(db, { agentId });
  if (!live) return null;
  const saved = (await savedScenarios(db, agentId)).map((each) => ({ ...each, hash: hashOfScenario(each.scenario) }));
  const scenarios = saved.map(({ scenario }) => scenario);
  const subject = await subjectOf(db, live, scenarios);
  const runs = await runRows(db, { agentId });
  const results = await lastResults(
    db,
    runs,
    saved.map(({ hash }) => hash),
  );
  const counts = { fail: 0, error: 0, inconclusive: 0, waiting: 0, pass: 0, not_run: 0 };
  const rows = saved.map(({ id, hash, scenario }): ScenarioRow => {
    const [problem, last = null] = [problemIn(scenario, subject), results.get(hash)];
    const standing = problem ? "error" : (last?.standing ?? "not_run");
    counts[standing] += 1;
    const { name, says, from = null } = scenario;
    return { id, name, lines: says?.length ?? null, from, standing, problem: problem && cannotBePlayed(problem), last };
  });
  const shown = rows.filter(({ standing }) => !show || standing === show);
  const { paging, window } = pageOf(page, shown.length);
  const playable = scenarios.filter((_, at) => rows[at]?.problem === null);
  const taken = [...results.values()].flatMap(({ edges }) => edges);
  return {
    agentId,
    live: live.number,
    counts,
    scenarios: shown.slice(window.skip, window.skip + window.take),
    paging,
    coverage: coverageOf(live.workflow, playable, taken),
    runs,
    briefs: await briefsJob(db, agentId),
  };
}
