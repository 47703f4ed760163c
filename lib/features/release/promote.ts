import type { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import { promotionBlocker } from "@/lib/features/review/blockers";
import type { Keys } from "@/lib/store/database";
import { alsoMendedBy } from "@/lib/store/queries/also-mended";
import { requireStanding } from "@/lib/store/queries/candidates";
import { addPatches } from "./add-patches";
import { carryOut } from "./carry-out";
import { gateEvidence } from "./gate-evidence";
import type { Actor, promotionSchema } from "./release-schemas";

/** Answers with the new version's number, once Dograh has shown it live. Otherwise it throws a `Refusal`. */
export async function promote(keys: Keys, input: z.infer<typeof promotionSchema>, actor: Actor): Promise<number> {
  const { candidateId } = input;
  return carryOut(keys, {
    ...input,
    actor,
    agentId: (await requireStanding(keys.db, candidateId)).agentId,
    made: (release) => release.candidateId === candidateId && !release.editId,
    async plan(db, live, source) {
      const candidate = await requireStanding(db, candidateId);
      const blocker = promotionBlocker(candidate, live);
      if (blocker) throw new Refusal(blocker);
      const { failureId, patch, review, harmless } = candidate;
      const alsoMends = await alsoMendedBy(db, candidateId);
      const { does, ...content } = await addPatches(live, source, [{ candidateId, failureId, patch, alsoMends }]);
      const decided = { candidateId, failureId, operator: patch.operator, approvedBy: review?.by ?? null };
      const evidence = { ...decided, ...(await gateEvidence(db, candidateId)) };
      return { ...content, record: { candidateId, reproduced: !harmless, does, evidence } };
    },
  });
}
