import { z } from "zod";
import { MAX_NOTE_LENGTH } from "./reasons";

const turn = { callId: z.int32(), turn: z.int32() };

export const correctionSchema = z.discriminatedUnion("kind", [
  z.object({ ...turn, kind: z.enum(["right", "undo_answer", "undo_blame"]) }),
  z.object({ ...turn, kind: z.literal("wrong"), truth: z.string().trim().max(MAX_NOTE_LENGTH) }),
  z.object({ ...turn, kind: z.literal("blame"), node: z.string() }),
]);

export type CorrectionInput = z.infer<typeof correctionSchema>;
