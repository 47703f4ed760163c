"use client";

import { MessageCircleQuestion, PhoneOff, Plus } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { startProbeAction } from "@/app/actions/jobs";
import { CallPanel } from "@/components/calls/call-panel";
import { CallsSection } from "@/components/calls/calls-section";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { WorkflowGraph } from "@/components/graph/workflow-graph";
import { SameShapeNotices } from "@/components/memory/same-shape-notices";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { PageHeader, Section } from "@/components/ui/headings";
import { LoadProblem, Notice, Problem } from "@/components/ui/notice";
import { ReleaseNotice } from "@/components/versions/release-notice";
import type { AgentView } from "@/lib/store/views/agent-view";
import type { WorkflowWarning } from "@/lib/workflow/warnings";
import { AddCallsDialog } from "./add-calls-dialog";
import { AgentFailures } from "./agent-failures";
import { AgentJobs } from "./agent-jobs";
import { AgreementSection } from "./agreement-section";
import { ExampleBadge } from "./example-badge";
import { KnowledgeSummary } from "./knowledge-summary";
import { SampleRate } from "./sample-rate";
import { SamplesSection } from "./samples-section";
import { WorkflowWarnings } from "./workflow-warnings";

export function AgentScreen({ initial, warnings }: { initial: AgentView; warnings: WorkflowWarning[] }): ReactNode {
  const view = useView(
    "agent",
    { id: initial.agent.id },
    { initial, busy: ({ jobs }) => jobs.some((job) => job.active) },
  );
  const { agent, workflow, documents, calls, jobs } = view.data;
  const [adding, setAdding] = useState(false);
  const probe = useAction(startProbeAction);
  const cannotProbe = documents.length === 0 || jobs.some((job) => job.kind === "probe" && job.active);
  const getCalls = (
    <>
      <Button
        look={calls.total === 0 && !cannotProbe ? "primary" : "plain"}
        disabled={cannotProbe}
        pending={probe.pending}
        onClick={() => probe.run(agent.id)}
      >
        <MessageCircleQuestion /> Probe the agent
      </Button>
      <Button onClick={() => setAdding(true)}>
        <Plus /> Add calls
      </Button>
    </>
  );
  return (
    <>
      <PageHeader
        title={agent.name}
        above={
          <Link href="/" className="hover:text-ink">
            Agents
          </Link>
        }
        beside={agent.recordedWith && <ExampleBadge />}
      >
        <div className="flex flex-wrap items-center gap-2">{calls.total > 0 && getCalls}</div>
      </PageHeader>
      <LoadProblem of={view} />
      {agent.recordedWith && (
        <Notice>
          A made-up business. Its calls and past repairs were recorded by running {agent.recordedWith}; a repair that
          you start runs live.
        </Notice>
      )}
      <ReleaseNotice agent={agent} />
      <Problem error={probe.error} />
      <WorkflowWarnings agentId={agent.id} initial={warnings} />
      <AgentJobs view={view.data} />
      <SameShapeNotices rows={view.data.sameShape} on="agent" />
      {calls.total > 0 ? (
        <AgentFailures agentId={agent.id} calls={calls} />
      ) : (
        <Empty icon={PhoneOff} title="No calls yet" action={getCalls}>
          {documents.length > 0 ? (
            "A probe asks the agent about its knowledge, and checks the answers. No real call is placed and no tool is run."
          ) : (
            <>
              A probe asks about the knowledge, and this agent has none. Add calls, or{" "}
              <Link href={`/agents/${agent.id}/knowledge`} className="link">
                add documents or confirm the facts in its prompts
              </Link>
              .
            </>
          )}
        </Empty>
      )}
      <div className="grid gap-4 xl:grid-cols-[1fr_22rem]">
        <Section title="Workflow">
          <WorkflowGraph workflow={workflow} className="h-[38rem]" />
        </Section>
        <div className="min-w-0 space-y-4">
          <KnowledgeSummary view={view.data} />
          {calls.total > 0 && <AgreementSection agreement={view.data.agreement} />}
        </div>
      </div>
      <div className="grid gap-4 lg:grid-cols-3">
        <SamplesSection view={view.data} />
        <SampleRate agentId={agent.id} rate={view.data.sampleRate} />
      </div>
      {calls.total > 0 && <CallsSection agentId={agent.id} counts={calls} />}
      {adding && <AddCallsDialog agentId={agent.id} onClose={() => setAdding(false)} />}
      <CallPanel />
    </>
  );
}
