import { z } from "zod";

export const promotionSchema = z.object({
  candidateId: z.string(),
  /** The number of the version that the person saw live. */
  seenLive: z.int(),
  /** Dograh's id for each file that the patch waits for, in the same order. */
  documentIds: z.array(z.string().trim().toLowerCase()).default([]),
});

export const rollbackSchema = z.object({ agentId: z.string(), to: z.int(), seenLive: z.int() });
