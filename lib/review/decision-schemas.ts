import { z } from "zod";
import { MAX_NOTE_LENGTH, REJECTION_REASONS } from "./reasons";

const common = {
  candidateId: z.string(),
  /** The number of the latest review that the person saw, or 0. */
  seen: z.int(),
  note: z.string().trim().max(MAX_NOTE_LENGTH).default(""),
};

export const reviewSchema = z.discriminatedUnion("judgement", [
  z.object({ ...common, judgement: z.literal("approved") }),
  z.object({ ...common, judgement: z.literal("rejected"), reason: z.enum(REJECTION_REASONS) }),
]);
