import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { required } from "@/lib/base/invariant";
import type { SourceFile } from "@/lib/base/source-file";
import { type Call, toolCallsOf } from "@/lib/engine/calls/call";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { argumentsOf } from "@/lib/engine/calls/results";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { Agent } from "@/lib/engine/replay/agent";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { readTools } from "@/lib/engine/workflow/tools";

export const SETS = ["eva-faithfulness", "eva-progression", "tau-airline"] as const;
export const PARTS = ["development", "held-out"] as const;

const labelSchema = z.object({
  rating: z.number().optional(),
  succeeded: z.boolean().optional(),
  expectedActions: z.array(z.unknown()).optional(),
});

export type Labelled = { call: Call; label: z.infer<typeof labelSchema>; part: (typeof PARTS)[number] };

export const isGood = ({ label }: Labelled): boolean => label.rating === 3 || label.succeeded === true;

/** Calls about one task or one booking are alike, so they stay together. */
function partOf(call: Call): Labelled["part"] {
  const booking = call.turns
    .flatMap(toolCallsOf)
    .map((made) => argumentsOf(made).confirmation_number)
    .find(Boolean);
  const group = call.id.includes("-") ? call.id.replace(/-.*/, "") : String(booking ?? call.id);
  return createHash("sha256").update(group.toUpperCase()).digest().readUInt8(1) % 2 === 1 ? "held-out" : "development";
}

/** The agent has its policy as its prompt, and as its one document. */
export async function readSet(folder: string): Promise<{ agent: Agent; calls: Labelled[] }> {
  const file = (name: string): SourceFile => ({ name, bytes: readFileSync(join(folder, name)) });
  const { workflow } = readWorkflow(file("workflow.json"));
  const tools = existsSync(join(folder, "tools.json")) ? readTools(file("tools.json")) : [];
  const labels = z.record(z.string(), labelSchema).parse(JSON.parse(readFileSync(join(folder, "labels.json"), "utf8")));
  const { calls } = await readCalls([file("calls.jsonl")], workflow, tools);
  return {
    agent: { workflow, tools, knowledge: await readKnowledge([file("policy.md")]) },
    calls: calls.map((call) => ({ call, label: required(labels[call.id], "a label"), part: partOf(call) })),
  };
}

export const share = (part: number, whole: number): string =>
  `${part} of ${whole} (${whole > 0 ? ((100 * part) / whole).toFixed(1) : "0"}%)`;
