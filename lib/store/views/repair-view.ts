import type { RepairOutcome } from "@/lib/evolve/events";
import type { CaseSummary } from "@/lib/gate/evidence";
import type { Queries } from "../database";
import type { Candidate, Generation } from "../generated/client";
import { fromJson } from "../json";
import { LIVE_PATCH } from "../record-repair";
import { type Version, versionById } from "../versions";
import type { ReplayedView, Setting, Tallies } from "./candidate-view";
import { type JobView, jobView } from "./job-view";

export type RoundView<Column = ReplayedView> = {
  number: number;
  outcome: RepairOutcome | null;
  reason: string | null;
  recommended: number | null;
  memoryNotice: string | null;
  cases: (CaseSummary & { simulated: boolean; pinned: boolean })[];
  liveTallies: Tallies;
  candidates: Column[];
};

export type RepairView<Column = ReplayedView> = {
  id: string;
  base: number;
  /** The live version's content is no longer what was replayed. */
  outdated: boolean;
  model: string | null;
  recorded: boolean;
  thorough: boolean;
  requests: number;
  callsLeftOut: number;
  job: JobView | null;
  rounds: number[];
  round: RoundView<Column> | null;
};

type ColumnOf<Column> = (db: Queries, row: Candidate, setting: Setting) => Promise<Column>;

async function roundView<Column>(
  db: Queries,
  generation: Generation,
  versions: Omit<Setting, "tallies">,
  columnOf: ColumnOf<Column>,
): Promise<RoundView<Column>> {
  const { id, repairId, number, outcome, reason, recommended, memoryNotice } = generation;
  const groups = await db.replay.groupBy({
    by: ["patchHash", "caseId", "result"],
    where: { repairId, generation: number },
    _count: true,
  });
  function talliesOf(patchHash: string): Tallies {
    const tallies = new Map<string, Tallies[string]>();
    for (const { caseId, result, _count } of groups.filter((group) => group.patchHash === patchHash)) {
      const tally = tallies.get(caseId) ?? { passes: 0, tries: 0, errors: 0 };
      tally[result === "inconclusive" ? "errors" : "tries"] += _count;
      if (result === "pass") tally.passes += _count;
      tallies.set(caseId, tally);
    }
    return Object.fromEntries(tallies);
  }

  const cases = fromJson<CaseSummary[]>(generation.cases);
  const names = [...new Set(cases.map(({ callId }) => callId))];
  const calls = await db.call.findMany({
    where: { agentId: versions.base.agentId, name: { in: names } },
    select: { name: true, simulated: true, pinned: true },
  });
  const marks = new Map(calls.map(({ name, ...mark }) => [name, mark]));
  const rows = await db.candidate.findMany({ where: { generationId: id }, orderBy: { position: "asc" } });
  return {
    number,
    outcome,
    reason,
    recommended,
    memoryNotice,
    cases: cases.map((row) => ({ ...row, simulated: false, pinned: false, ...marks.get(row.callId) })),
    liveTallies: talliesOf(LIVE_PATCH),
    candidates: await Promise.all(
      rows.map((row) => columnOf(db, row, { ...versions, tallies: talliesOf(row.patchHash) })),
    ),
  };
}

/** Shows the round asked for, or else the last. */
export async function repairView<Column>(
  db: Queries,
  id: string,
  live: Version,
  columnOf: ColumnOf<Column>,
  round?: number,
): Promise<RepairView<Column>> {
  const { baseVersionId, model, recorded, thorough, requests, callsLeftOut, job, generations } =
    await db.repair.findUniqueOrThrow({
      where: { id },
      include: { job: true, generations: { orderBy: { number: "asc" } } },
    });
  const base = baseVersionId === live.id ? live : await versionById(db, baseVersionId);
  const generation = generations.find(({ number }) => number === round) ?? generations.at(-1);
  return {
    id,
    base: base.number,
    outdated: base.hash !== live.hash,
    model,
    recorded,
    thorough,
    requests,
    callsLeftOut,
    job: job && (await jobView(db, job)),
    rounds: generations.map(({ number }) => number),
    round: generation ? await roundView(db, generation, { base, live }, columnOf) : null,
  };
}
