import { conditionsIn, type Scenario } from "@/lib/engine/calls/scenario";
import type { Agent } from "@/lib/engine/replay/agent";
import { unknownToolIds, withInferredTools } from "@/lib/engine/replay/infer-tools";
import { problemWith } from "@/lib/engine/workflow/conditions";
import { callsOnRecord } from "@/lib/features/shared/calls-on-record";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import type { Version } from "@/lib/store/queries/versions";

/** What a scenario's conditions can name. */
export type Subject = Pick<Agent, "workflow" | "tools">;

/** Calls are read only where the workflow carries a tool that the agent's list lacks. */
export async function subjectOf(
  db: Queries,
  { agentId, workflow }: Pick<Version, "agentId" | "workflow">,
  scenarios: Scenario[],
): Promise<Subject> {
  const subject = { workflow, tools: (await setupOf(db, agentId)).tools };
  const isListed = workflow.nodes.every(({ id }) => unknownToolIds(subject, id).length === 0);
  return isListed ? subject : withInferredTools(subject, await callsOnRecord(db, agentId, scenarios));
}

/** Why the scenario cannot be played on this workflow, or null. It follows a colon. */
export function problemIn(scenario: Scenario, { workflow, tools }: Subject): string | null {
  return conditionsIn(scenario).flatMap((each) => problemWith(each, workflow, tools) ?? [])[0] ?? null;
}

export const cannotBePlayed = (problem: string): string => `This scenario cannot be played: ${problem}`;
