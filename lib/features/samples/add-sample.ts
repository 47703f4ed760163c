import { readToolSamples } from "@/lib/engine/replay/read-tool-samples";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { readTools } from "@/lib/engine/workflow/tools";
import { addToolSample } from "@/lib/features/agents/tool-samples";
import { importGoals } from "@/lib/features/goals/change-goals";
import { decideRules } from "@/lib/features/goals/change-rules";
import { promptRulesOf } from "@/lib/features/goals/prompt-rules";
import { importScenarios } from "@/lib/features/tests/save-scenarios";
import type { Database } from "@/lib/store/database";
import { createAgent } from "@/lib/store/queries/agents";
import { BEING_LOADED, SAMPLE_DESIGNER } from "@/lib/store/queries/examples";
import { ruleKey } from "@/lib/store/queries/labels/label-keys";
import { liveVersion } from "@/lib/store/queries/versions";
import { documentsIn, fileIn, optionalFile } from "./story";

/** Adds the agent of a folder, with its tools, goals and scenarios and the rules of its prompts, and gives its id. */
export async function addSample(db: Database, folder: string, recordedWith: string): Promise<string> {
  const { name, workflow } = readWorkflow(fileIn(folder, "workflow.json"));
  const [tools, answers, goals, scenarios] = ["tools", "tool-samples", "goals", "scenarios"].map((file) =>
    optionalFile(folder, `${file}.json`),
  );
  const agentId = await createAgent(db, {
    name,
    workflow,
    tools: tools ? readTools(tools) : [],
    documents: documentsIn(folder),
    origin: BEING_LOADED,
    recordedWith,
  });
  for (const answer of answers ? readToolSamples(answers) : []) await addToolSample(db, agentId, answer);
  if (goals) await importGoals(db, agentId, goals, SAMPLE_DESIGNER);
  if (scenarios) await importScenarios(db, agentId, scenarios, "keep");
  const keys = (await promptRulesOf(db, await liveVersion(db, agentId))).map(ruleKey);
  if (keys.length > 0) await decideRules(db, { agentId, keys, state: "kept" }, SAMPLE_DESIGNER);
  return agentId;
}
