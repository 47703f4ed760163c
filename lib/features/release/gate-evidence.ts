import type { Queries } from "@/lib/store/database";
import { stored } from "@/lib/store/stored/stored";
import type { Plan } from "./order";

/** The gate's result in figures. Its sentences may quote a caller. */
export async function gateEvidence(db: Queries, candidateId: string): Promise<Plan["record"]["evidence"]> {
  const { decision, generation } = await db.candidate.findUniqueOrThrow({
    where: { id: candidateId },
    select: { decision: true, generation: { select: { repair: true } } },
  });
  const { id: repairId, model, thorough } = generation.repair;
  const { confidence = null, cells = [] } = stored("decision", decision) ?? {};
  const turns = (wanted: string): number => cells.filter(({ status }) => status === wanted).length;
  return {
    repairId,
    model,
    thorough,
    confidence,
    turnsFixed: turns("fixed"),
    turnsStillPassing: turns("still_passes"),
  };
}
