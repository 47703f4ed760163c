import { z } from "zod";
import { promotionSchema } from "@/lib/features/release/release-schemas";
export const MOST_TOGETHER = 20;

export const togetherSchema = z.object({
  agentId: z.string(),
  candidateIds: z
    .array(z.string())
    .min(1, "Tick the patches to release together.")
    .max(MOST_TOGETHER, `At most ${MOST_TOGETHER} patches go into one release.`),
});

/** `repairId` is the replay of the patches together. */
export const jointPromotionSchema = promotionSchema.omit({ candidateId: true }).extend({ repairId: z.string() });

export const putBackSchema = z.object({ agentId: z.string(), undoneIn: z.int32() });
