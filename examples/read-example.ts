import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { SourceFile } from "@/lib/base/source-file";
import { checkCall } from "@/lib/engine/blame/check-call";
import type { CheckedCall, Failure } from "@/lib/engine/blame/failure";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { createJudge } from "@/lib/engine/check/create-judge";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { JudgeModel } from "@/lib/engine/models/claim-model";
import type { Agent } from "@/lib/engine/replay/agent";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";

export async function readExample(folder: string): Promise<Agent> {
  const read = (within: string, name: string): SourceFile => ({ name, bytes: readFileSync(join(within, name)) });
  const documents = join(folder, "knowledge");
  const knowledge = await readKnowledge(readdirSync(documents).map((name) => read(documents, name)));
  return { workflow: readWorkflow(read(folder, "workflow.json")).workflow, tools: [], knowledge };
}

/** Checks the calls as read back from their file, since that is how the dashboard sees them. */
export async function checkExample(
  agent: Agent,
  file: SourceFile,
  model: JudgeModel | null,
): Promise<{ calls: CheckedCall[]; failures: Failure[] }> {
  const judge = createJudge(agent.knowledge, model, agent);
  const saved = await readCalls([file], agent.workflow, agent.tools);
  const calls = await Promise.all(saved.calls.map((call) => checkCall(agent, call, judge)));
  return { calls, failures: groupFailures(agent.workflow, calls) };
}
