import type { CaseSummary } from "@/lib/engine/gate/evidence";
import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import type { Candidate } from "@/lib/store/generated/client";
import { stored } from "@/lib/store/stored/stored";

const GONE = "The reason was removed, as it may have quoted a call that was since deleted.";

type IsErased = (row: CaseSummary) => boolean;

const withoutWords = (row: CaseSummary): CaseSummary => ({ ...row, caller: row.caller && "[deleted]" });

/** Outcomes and counts stay. A survivor's reason holds only counts; one for a broken turn quotes that turn, and any other may quote several. */
function erasedFrom({ decision, opinion }: Candidate, isErased: IsErased): Pick<Candidate, "decision" | "opinion"> {
  const made = decision === null ? null : stored("decision", decision);
  const killer = made?.killedBy ?? null;
  const quotes = made && made.outcome !== "survived" && (!killer || killer.kind === "failing" || isErased(killer));
  const asked = opinion === null ? null : stored("opinion", opinion);
  return {
    decision: quotes
      ? JSON.stringify({ ...made, reason: GONE, killedBy: killer && isErased(killer) ? withoutWords(killer) : killer })
      : decision,
    opinion: asked && "risks" in asked ? JSON.stringify({ ...asked, reason: GONE, risks: [] }) : opinion,
  };
}

async function eraseFromGeneration(db: Queries, id: string, callNames: Set<string>): Promise<void> {
  const isErased: IsErased = ({ callId }) => callNames.has(callId);
  const generation = await db.generation.findUnique({ where: { id } });
  if (!generation) return;
  const { repairId, number, outcome } = generation;
  const cases = stored("cases", generation.cases);
  const erased = cases.filter(isErased).map((row) => row.id);
  // A repair that ran again lists that run's cases, and keeps the tries of earlier ones.
  const tried = await db.replay.groupBy({ by: ["caseId"], where: { repairId, generation: number } });
  const earlier = tried.map(({ caseId }) => caseId).filter((caseId) => callNames.has(caseId.replace(/#[^#]*$/, "")));
  for await (const caseIds of inBatches(new Set([...erased, ...earlier]))) {
    await db.replay.deleteMany({ where: { repairId, generation: number, caseId: { in: caseIds } } });
  }
  if (erased.length + earlier.length === 0) return;
  for (const candidate of await db.candidate.findMany({ where: { generationId: id } })) {
    const data = { ...erasedFrom(candidate, isErased), updatedAt: candidate.updatedAt };
    await db.candidate.update({ where: { id: candidate.id }, data });
  }
  if (outcome === "inconclusive")
    await db.job.updateMany({ where: { repairId, status: "done" }, data: { message: GONE } });
  const kept = cases.map((row) => (isErased(row) ? withoutWords(row) : row));
  const reason = outcome === "inconclusive" ? GONE : undefined;
  await db.generation.update({ where: { id }, data: { cases: JSON.stringify(kept), reason } });
}

/** Takes these calls' words, and every try that was made on them, out of the agent's repairs. Safe to repeat. */
export async function eraseFromRepairs(db: Queries, agentId: string, callNames: Set<string>): Promise<void> {
  const generations = await db.generation.findMany({
    where: { repair: { baseVersion: { agentId } } },
    select: { id: true },
  });
  for await (const batch of inBatches(generations)) {
    for (const { id } of batch) await eraseFromGeneration(db, id, callNames);
  }
}
