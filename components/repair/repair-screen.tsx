"use client";

import { FileWarning, Wrench } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { startRepairAction } from "@/app/actions/jobs";
import { ExampleBadge } from "@/components/agents/example-badge";
import { CallPanel } from "@/components/calls/call-panel";
import { MovedNotice } from "@/components/corrections/moved-notice";
import type { Corrected } from "@/components/corrections/turn-corrections";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { WorkflowGraph } from "@/components/graph/workflow-graph";
import { FailureBadge } from "@/components/inbox/failure-status";
import { SameShapeNotices } from "@/components/memory/same-shape-notices";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/headings";
import { LoadProblem, Notice, Problem } from "@/components/ui/notice";
import { LiveVersion } from "@/components/versions/live-version";
import { ReleaseNotice } from "@/components/versions/release-notice";
import type { FailureView } from "@/lib/store/views/failure-view";
import { Estimate } from "./estimate";
import { RepairReview } from "./repair-review";
import { VerdictPanel } from "./verdict-panel";

function NoRepair({ view }: { view: FailureView }): ReactNode {
  const repair = useAction(startRepairAction);
  if (view.failure.status === "cleared") return null;
  const cause = view.evidence.blame?.cause;
  if (cause?.kind === "source") {
    return (
      <Empty icon={FileWarning} title={`Fix ${cause.source} in Dograh`}>
        {cause.evidence} No change to a prompt can help with that.
      </Empty>
    );
  }
  const start = (
    <Button look="primary" pending={repair.pending} onClick={() => repair.run(view.failure.id)}>
      Start a repair
    </Button>
  );
  return (
    <Empty icon={Wrench} title="Not repaired yet" action={start}>
      Regraft writes three competing patches and replays past calls on each. Nothing changes until you promote one.
      <Estimate failureId={view.failure.id} />
      <Problem error={repair.error} />
    </Empty>
  );
}

/** The newest release promoted a fix for this failure, or undid the one that did. */
function releaseConcerns({ agent, failure }: FailureView): boolean {
  const [live, previous] = agent.versions;
  return (live?.restores ? previous : live)?.promoted?.failureId === failure.id;
}

export function RepairScreen({ initial }: { initial: FailureView }): ReactNode {
  const address = useAddress();
  const params = { id: initial.failure.id, repair: address.get("repair"), round: address.get("round") };
  const view = useView("failure", params, { initial, busy: ({ failure }) => failure.status === "repairing" });
  const { failure, agent, workflow, evidence, repair } = view.data;

  const [corrected, setCorrected] = useState<Corrected | null>(null);

  const badges = (
    <span className="flex gap-1.5">
      <FailureBadge failure={failure} />
      {agent.recordedWith && <ExampleBadge />}
    </span>
  );
  return (
    <>
      <PageHeader
        title={failure.title}
        beside={badges}
        above={
          <Link href={`/agents/${agent.id}`} className="hover:text-ink">
            {agent.name}
          </Link>
        }
      >
        <LiveVersion agentId={agent.id} />
      </PageHeader>
      <LoadProblem of={view} />
      {releaseConcerns(view.data) && <ReleaseNotice agent={agent} />}
      <SameShapeNotices rows={view.data.sameShape} on="fix" />
      {corrected && corrected.failureId !== failure.id && (
        <MovedNotice corrected={corrected} onUndone={() => setCorrected(null)} />
      )}
      {failure.status === "cleared" && (
        <Notice>No wrong answer is left in this failure, so it has left the inbox.</Notice>
      )}
      <div className="grid gap-4 lg:grid-cols-3">
        <VerdictPanel view={view.data} onCorrected={setCorrected} />
        <WorkflowGraph workflow={workflow} evidence={evidence} className="min-h-[26rem] lg:col-span-2" />
      </div>

      {repair ? <RepairReview repair={repair} view={view.data} /> : <NoRepair view={view.data} />}
      <CallPanel />
    </>
  );
}
