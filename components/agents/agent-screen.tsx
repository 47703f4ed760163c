"use client";

import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { GoalsLead } from "@/components/goals/goals-lead";
import { VersionGraph } from "@/components/graph/version-graph";
import { DograhCopies } from "@/components/knowledge/dograh-copies";
import { UnsettledNotices } from "@/components/knowledge/understood/unsettled-notices";
import { SameShapeNotices } from "@/components/memory/same-shape-notices";
import { Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import { ReleaseNotice } from "@/components/versions/release-notice";
import type { WorkflowWarning } from "@/lib/engine/workflow/warnings";
import type { AgentView } from "@/lib/features/agents/agent-view";
import type { GoalsOverview } from "@/lib/features/goals/overview-view";
import type { ViewData } from "@/lib/server/features";
import { AddedSection } from "./added-section";
import { AgentFailures } from "./agent-failures";
import { AgentJobs } from "./agent-jobs";
import { AgentRate } from "./agent-rate";
import { AgreementSection } from "./agreement-section";
import { CallsSummary } from "./calls-summary";
import { JudgeOffer } from "./judge-offer";
import { KnowledgeSummary } from "./knowledge-summary";
import { useGetCalls } from "./use-get-calls";
import { WorkflowWarnings } from "./workflow-warnings";

type Props = { initial: AgentView; warnings: WorkflowWarning[]; failures: ViewData<"inbox">; goals: GoalsOverview };

export function AgentScreen({ initial, warnings, failures, goals }: Props): ReactNode {
  const { id } = initial.agent;
  const loaded = useView("agent", { id }, { initial, busy: ({ jobs }) => jobs.some((job) => job.active) });
  const view = loaded.data;
  const { heat, calls } = view;
  const goal = useAddress().get("goal");
  const overview = useView("goalsOverview", { id, goal }, { initial: goals, busy: ({ uncounted }) => uncounted > 0 });
  const getCalls = useGetCalls(id, view);
  return (
    <>
      <LoadProblem of={loaded.error ? loaded : overview} />
      <ReleaseNotice agentId={view.agent.id} />
      {getCalls.overlays}
      <WorkflowWarnings agentId={id} initial={warnings} />
      <AgentJobs view={view} />
      <DograhCopies agentId={id} />
      <UnsettledNotices agentId={id} />
      <SameShapeNotices rows={view.sameShape} on="agent" />
      <GoalsLead agentId={id} of={overview.data} hasCalls={calls.real.total > 0} />
      {calls.total > 0 ? (
        <AgentFailures agentId={id} calls={calls} initial={failures} actions={getCalls.buttons} />
      ) : (
        getCalls.noCalls
      )}
      <div className="grid gap-4 xl:grid-cols-[1fr_22rem]">
        <Section title="Workflow">
          <VersionGraph
            agentId={id}
            version={view.live}
            heat={Object.keys(heat).length > 0 ? heat : undefined}
            traffic={calls.real.total > 0 ? overview.data.traffic : undefined}
            className="min-h-96 flex-1 sm:min-h-[34rem]"
          />
        </Section>
        <div className="min-w-0 space-y-4">
          {calls.total > 0 && <CallsSummary agentId={id} calls={calls} />}
          {calls.total > 0 && view.lacksJudge && <JudgeOffer />}
          <KnowledgeSummary view={view} />
          <AddedSection agentId={id} version={view.live} />
          {calls.total > 0 && <AgreementSection agreement={view.agreement} />}
        </div>
      </div>
      {calls.real.total > 0 && <AgentRate agentId={id} />}
    </>
  );
}
