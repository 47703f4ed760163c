import type { RepairOutcome } from "@/lib/engine/evolve/events";
import { LIVE_PATCH } from "@/lib/features/repair/record-repair";
import { replayBlocker } from "@/lib/features/repair/start-repair";
import { type JobView, jobView } from "@/lib/features/shared/job-view";
import type { Queries } from "@/lib/store/database";
import type { Candidate, Generation } from "@/lib/store/generated/client";
import { changesSince, staleReason } from "@/lib/store/queries/changes-since";
import { type Version, versionById } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import type { ReplayedView, Setting, Tallies } from "./candidate-view";
import { type MarkedCase, markedCases } from "./marked-cases";

export type RoundView<Column = ReplayedView> = {
  number: number;
  outcome: RepairOutcome | null;
  reason: string | null;
  recommended: number | null;
  memoryNotice: string | null;
  cases: MarkedCase[];
  liveTallies: Tallies;
  candidates: Column[];
};

export type RepairView<Column = ReplayedView> = {
  id: string;
  base: number;
  /** The live version's content is no longer what was replayed. */
  outdated: boolean;
  /** Why else its results no longer count. */
  stale: string | null;
  replayBlocker: string | null;
  /** Another model plays the agent now, so running it again makes a new repair. */
  otherModel: boolean;
  model: string | null;
  recorded: boolean;
  thorough: boolean;
  hint: string | null;
  requests: number;
  /** Tries that other replays had paid for. */
  reused: number;
  callsLeftOut: number;
  job: JobView | null;
  rounds: number[];
  round: RoundView<Column> | null;
};

type ColumnOf<Column> = (db: Queries, row: Candidate, setting: Setting) => Promise<Column>;

async function roundView<Column>(
  db: Queries,
  generation: Generation & { failureId: string | null },
  versions: Omit<Setting, "tallies">,
  columnOf: ColumnOf<Column>,
): Promise<RoundView<Column>> {
  const { id, repairId, failureId, number, outcome, reason, recommended, memoryNotice } = generation;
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

  const cases = await markedCases(db, stored("cases", generation.cases), { agentId: versions.base.agentId, failureId });
  const rows = await db.candidate.findMany({ where: { generationId: id }, orderBy: { position: "asc" } });
  return {
    number,
    outcome,
    reason,
    recommended,
    memoryNotice,
    cases,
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
  const {
    failureId,
    baseVersionId,
    model,
    recorded,
    thorough,
    hint,
    requests,
    reuses,
    callsLeftOut,
    job,
    generations,
  } = await db.repair.findUniqueOrThrow({
    where: { id },
    include: { job: true, generations: { orderBy: { number: "asc" } } },
  });
  const base = baseVersionId === live.id ? live : await versionById(db, baseVersionId);
  const generation = generations.find(({ number }) => number === round) ?? generations.at(-1);
  const changes = await changesSince(db, id, generation?.number);
  return {
    id,
    base: base.number,
    outdated: base.hash !== live.hash,
    stale: staleReason(changes),
    replayBlocker: await replayBlocker(db, { id, failureId }, { base, live }),
    otherModel: changes.model !== null,
    model,
    recorded,
    thorough,
    hint,
    requests,
    reused: reuses
      ? await db.replay.count({ where: { repairId: id, generation: generation?.number, reused: true } })
      : 0,
    callsLeftOut,
    job: job && (await jobView(db, job)),
    rounds: generations.map(({ number }) => number),
    round: generation
      ? await roundView(db, { ...generation, failureId }, { base, live, changedSince: changes }, columnOf)
      : null,
  };
}
