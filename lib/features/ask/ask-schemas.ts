import { z } from "zod";
import { MAX_LINE_LENGTH } from "@/lib/base/limits";

const line = z
  .string()
  .trim()
  .min(1, "Type a question first.")
  .max(MAX_LINE_LENGTH, `A question has at most ${MAX_LINE_LENGTH} characters.`);

/** `callId` is the call whose question was offered as the first line. */
export const askSchema = z.object({
  agentId: z.string(),
  candidateId: z.string().nullish(),
  callId: z.int32().optional(),
  line,
});

/** With no line, it takes up a conversation that was cut off. */
export const followUpSchema = z.object({ agentId: z.string(), askId: z.string(), line: line.optional() });

export const keepSchema = z.object({ agentId: z.string(), askId: z.string(), side: z.enum(["live", "patched"]) });
