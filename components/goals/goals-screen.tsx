"use client";

import type { ReactNode } from "react";
import { AgentJobs } from "@/components/agents/agent-jobs";
import { useView } from "@/components/data/use-view";
import { LoadProblem } from "@/components/ui/notice";
import type { GoalsView } from "@/lib/features/goals/goals-view";
import { GoalsSection } from "./goals-section";
import { JudgeNeeded } from "./judge-needed";
import { OwnRules } from "./own-rules";
import { PromptRules } from "./prompt-rules";
export function GoalsScreen({ initial }: { initial: GoalsView }): ReactNode {
  const busy = ({ jobs, uncounted }: GoalsView): boolean => uncounted > 0 || jobs.some(({ active }) => active);
  const loaded = useView("goals", { id: initial.agent.id }, { initial, busy });
  const view = loaded.data;
  return (
    <>
      <LoadProblem of={loaded} />
      <AgentJobs view={view} />
      <GoalsSection view={view} />
      <JudgeNeeded view={view} />
      <PromptRules view={view} />
      <OwnRules agentId={view.agent.id} rules={view.ownRules} />
    </>
  );
}
