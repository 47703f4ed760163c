import { z } from "zod";
import { FAILURE_TYPES } from "@/lib/engine/check/verdict";
import { MAX_HINT_LENGTH, MAX_NOTE_LENGTH, MAX_PASSAGE_LENGTH, REJECTION_REASONS } from "./reasons";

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

const passage = z
  .string()
  .trim()
  .min(1, "The text is empty.")
  .max(MAX_PASSAGE_LENGTH, `The text has over ${MAX_PASSAGE_LENGTH} characters.`);

/** `confirmed` says that the person has seen the warning about variables. */
export const editSchema = z.object({ candidateId: z.string(), text: passage, confirmed: z.boolean().default(false) });

export const moreSchema = z.object({
  failureId: z.string(),
  hint: z.string().trim().max(MAX_HINT_LENGTH, `A hint has at most ${MAX_HINT_LENGTH} characters.`),
});

export const lockSchema = z.object({ agentId: z.string(), text: passage });

export const unlockSchema = z.object({ agentId: z.string(), id: z.string() });

const turn = { callId: z.int32(), turn: z.int32() };

export const correctionSchema = z.discriminatedUnion("kind", [
  z.object({ ...turn, kind: z.enum(["right", "undo_answer", "undo_blame"]) }),
  z.object({
    ...turn,
    kind: z.literal("wrong"),
    truth: z.string().trim().max(MAX_NOTE_LENGTH).optional(),
    failureType: z.enum(FAILURE_TYPES).optional(),
    /** A position among the turn's function calls. */
    toolCall: z.int32().optional(),
    rule: z.string().optional(),
  }),
  z.object({ ...turn, kind: z.literal("blame"), node: z.string() }),
]);

export type CorrectionInput = z.infer<typeof correctionSchema>;
