import { conditionsIn, type Scenario } from "@/lib/engine/calls/scenario";
import { problemWith } from "@/lib/engine/workflow/conditions";
import type { Subject } from "@/lib/features/shared/condition-choices";

/** Why the scenario cannot be played on this workflow, or null. It follows a colon. */
export function problemIn(scenario: Scenario, { workflow, tools }: Subject): string | null {
  return conditionsIn(scenario).flatMap((each) => problemWith(each, workflow, tools) ?? [])[0] ?? null;
}

export const cannotBePlayed = (problem: string): string => `This scenario cannot be played: ${problem}`;
