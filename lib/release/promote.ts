import type { z } from "zod";
import { promotionBlocker } from "@/lib/review/blockers";
import type { Keys } from "@/lib/server/keys";
import { Refusal } from "@/lib/server/refusal";
import { requireStanding } from "@/lib/store/candidates";
import { applyPatch, awaitedUploads, withUploadedDocuments } from "@/lib/workflow/apply-patch";
import { nodeName } from "@/lib/workflow/graph";
import { OPERATOR_TITLES } from "@/lib/workflow/patch";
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
