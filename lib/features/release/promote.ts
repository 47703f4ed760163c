import type { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import { applyPatch, awaitedUploads, withUploadedDocuments } from "@/lib/engine/workflow/apply-patch";
import { nodeName } from "@/lib/engine/workflow/graph";
import { OPERATOR_TITLES } from "@/lib/engine/workflow/patch";
import { promotionBlocker } from "@/lib/features/review/blockers";
import type { Keys } from "@/lib/store/database";
import { requireStanding } from "@/lib/store/queries/candidates";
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
    made: (release) => release.candidateId === candidateId,
    async plan(db, live, source) {
      const candidate = await requireStanding(db, candidateId);
      const blocker = promotionBlocker(candidate, live);
      if (blocker) throw new Refusal(blocker);
      const { failureId, review, harmless } = candidate;
      const patch = withUploadedDocuments(candidate.patch, await source.documentIds(awaitedUploads(candidate.patch)));
      const decided = { candidateId, failureId, operator: patch.operator, approvedBy: review?.by ?? null };
      return {
        workflow: applyPatch(source.workflowOf(live), patch),
        fixes: [...live.fixes, { candidateId, failureId }],
        record: {
          candidateId,
          reproduced: !harmless,
          does: `adds the patch "${OPERATOR_TITLES[patch.operator]}" to ${nodeName(live.workflow, patch.node)}`,
          evidence: { ...decided, ...(await gateEvidence(db, candidateId)) },
        },
      };
    },
  });
}
