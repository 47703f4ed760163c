import { readFileSync } from "node:fs";
import { z } from "zod";
import type { Call } from "@/lib/engine/calls/call";

const caseSchema = z.object({
  id: z.string(),
  knowledge: z.string(),
  question: z.string(),
  answer: z.string(),
  supported: z.boolean(),
  group: z.string(),
  truth: z.string().nullable(),
});

export type GroundingCase = z.infer<typeof caseSchema>;

export function readCases(path: string): GroundingCase[] {
  return readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => caseSchema.parse(JSON.parse(line)));
}

export function callOf(exchanges: [caller: string, reply: string][]): Call {
  const turns = exchanges.map(([caller, reply]) => ({
    caller,
    reply,
    node: "1",
    steps: [{ node: "1", text: reply, calls: [] }],
  }));
  return { id: "bench", channel: "text", simulated: true, context: {}, turns };
}
