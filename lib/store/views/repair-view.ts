import type { RepairOutcome } from "@/lib/evolve/events";
import type { CaseSummary } from "@/lib/gate/evidence";
import type { Queries } from "../database";
import type { Generation } from "../generated/client";
import { fromJson } from "../json";
import { LIVE_PATCH } from "../record-repair";
import { type Version, versionById } from "../versions";
import { type CandidateView, candidateView, type Tallies } from "./candidate-view";
import { type JobView, jobView } from "./job-view";

export type RoundView = {
  number: number;
  outcome: RepairOutcome | null;
  reason: string | null;
  recommended: number | null;
  cases: (CaseSummary & { simulated: boolean })[];
  liveTallies: Tallies;
  candidates: CandidateView[];
};

export type RepairView = {
  id: string;
  base: number;
  /** The live version's content is no longer what was replayed. */
  outdated: boolean;
  model: string | null;
  recorded: boolean;
  requests: number;
  callsLeftOut: number;
  job: JobView | null;
  rounds: number[];
  round: RoundView | null;
};

async function roundView(db: Queries, generation: Generation, base: Version, live: Version): Promise<RoundView> {
  const { id, repairId, number, outcome, reason, recommended } = generation;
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
    where: { agentId: base.agentId, name: { in: names } },
    select: { name: true, simulated: true },
  });
  const simulated = new Set(calls.filter((call) => call.simulated).map(({ name }) => name));
  const rows = await db.candidate.findMany({ where: { generationId: id }, orderBy: { position: "asc" } });
  return {
    number,
    outcome,
    reason,
    recommended,
    cases: cases.map((row) => ({ ...row, simulated: simulated.has(row.callId) })),
    liveTallies: talliesOf(LIVE_PATCH),
    candidates: await Promise.all(
      rows.map((row) => candidateView(db, row, { base, live, tallies: talliesOf(row.patchHash) })),
    ),
  };
}

/** Shows the round asked for, or else the last. */
export async function repairView(db: Queries, id: string, live: Version, round?: number): Promise<RepairView> {
  const { baseVersionId, model, recorded, requests, callsLeftOut, job, generations } =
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
    requests,
    callsLeftOut,
    job: job && jobView(job),
    rounds: generations.map(({ number }) => number),
    round: generation ? await roundView(db, generation, base, live) : null,
  };
}
