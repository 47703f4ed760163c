"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { CallPanel } from "@/components/calls/call-panel";
import { MovedNotice } from "@/components/corrections/moved-notice";
import type { Corrected } from "@/components/corrections/turn-corrections";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { DismissButton } from "@/components/inbox/dismiss";
import { FailureBadge } from "@/components/inbox/failure-status";
import { SameShapeNotices } from "@/components/memory/same-shape-notices";
import { ModelsNotAllowed } from "@/components/privacy/models-not-allowed";
import { SampleBanner } from "@/components/shell/sample-banner";
import { PageHeader } from "@/components/ui/headings";
import { LoadProblem, Notice } from "@/components/ui/notice";
import { LiveVersion } from "@/components/versions/live-version";
import { ReleaseNotice } from "@/components/versions/release-notice";
import type { FailureView } from "@/lib/features/inbox/failure-view";
import { FailurePanels } from "./failure-panels";
import { NoRepair } from "./no-repair";
import { RepairReview } from "./repair-review";

export function RepairScreen({ initial }: { initial: FailureView }): ReactNode {
  const address = useAddress();
  const params = { id: initial.failure.id, repair: address.get("repair"), round: address.get("round") };
  const view = useView("failure", params, {
    initial,
    busy: ({ failure, repair }) => failure.status === "repairing" || Boolean(repair?.job?.active),
  });
  const { failure, agent, repair } = view.data;

  const [corrected, setCorrected] = useState<Corrected | null>(null);

  return (
    <>
      <PageHeader
        title={failure.title}
        beside={<FailureBadge failure={failure} />}
        above={
          <Link href={`/agents/${agent.id}`} className="hover:text-ink">
            {agent.name}
          </Link>
        }
      >
        <div className="flex flex-wrap items-center gap-2">
          <DismissButton failure={failure} />
          <LiveVersion agentId={agent.id} />
        </div>
      </PageHeader>
      {agent.recordedWith && <SampleBanner recordedWith={agent.recordedWith} />}
      <LoadProblem of={view} />
      <ModelsNotAllowed agentId={agent.id} />
      <ReleaseNotice agentId={agent.id} failureId={failure.id} />
      <SameShapeNotices rows={view.data.sameShape} on="fix" />
      {corrected && corrected.failureId !== failure.id && (
        <MovedNotice corrected={corrected} onUndone={() => setCorrected(null)} />
      )}
      {failure.failedFix && (
        <Notice tone="warn">
          It happened again on a version that holds{" "}
          <a href={failure.failedFix} className="link">
            an earlier fix
          </a>
          .
        </Notice>
      )}
      {failure.status === "cleared" && (
        <Notice>No wrong answer is left in this failure, so it has left the inbox.</Notice>
      )}
      <FailurePanels view={view.data} onCorrected={setCorrected} />
      {repair ? <RepairReview repair={repair} view={view.data} /> : <NoRepair view={view.data} />}
      <CallPanel />
    </>
  );
}
