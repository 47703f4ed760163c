"use client";

import Link from "next/link";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { CallPanel } from "@/components/calls/call-panel";
import { MovedNotice } from "@/components/corrections/moved-notice";
import type { Corrected } from "@/components/corrections/turn-corrections";
import { useAddress } from "@/components/data/use-address";
import { useView, viewUrl } from "@/components/data/use-view";
import { DismissButton } from "@/components/inbox/dismiss";
import { FailureBadge } from "@/components/inbox/failure-status";
import { SameShapeNotices } from "@/components/memory/same-shape-notices";
import { ModelsNotAllowed } from "@/components/privacy/models-not-allowed";
import { SampleBanner } from "@/components/shell/sample-banner";
import { PageHeader } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import { LiveVersion } from "@/components/versions/live-version";
import { ReleaseNotice } from "@/components/versions/release-notice";
import type { FailureView } from "@/lib/features/inbox/failure-view";
import { FailureNotices } from "./failure-notices";
import { FailurePanels } from "./failure-panels";
import { NoRepair } from "./no-repair";
import { RepairReview } from "./repair-review";
import { WrongAnswers } from "./wrong-answers";

export function RepairScreen({ initial }: { initial: FailureView }): ReactNode {
  const address = useAddress();
  const params = { id: initial.failure.id, ...address.pick("repair", "round", "answer") };
  const view = useView("failure", params, {
    initial,
    busy: ({ failure, repair }) => failure.status === "repairing" || Boolean(repair?.job?.active),
  });
  const { failure, agent, repair, evidence } = view.data;
  // Whoever watches a repair run sees how it ends, even if an earlier one still has the better patch.
  const watched =
    repair?.job?.active && !address.get("repair") && view.shownUrl === viewUrl("failure", params) ? repair.id : null;
  const stayOn = useEffectEvent((id: string) => address.set({ repair: id }));
  useEffect(() => {
    if (watched) stayOn(watched);
  }, [watched]);

  const [corrected, setCorrected] = useState<Corrected | null>(null);
  const answers = evidence && <WrongAnswers failureId={failure.id} shown={evidence.key} />;

  return (
    <>
      <PageHeader
        title={failure.title}
        above={
          <div className="flex items-center gap-3">
            <Link href={`/agents/${agent.id}`} className="truncate hover:text-ink">
              {agent.name}
            </Link>
            <FailureBadge failure={failure} />
          </div>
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
      <FailureNotices failure={failure} mendedBy={view.data.mendedBy} />
      {/* Not a grid, whose cell would keep the action bar from sticking to the window. */}
      <div className="flex flex-wrap items-start gap-4">
        <FailurePanels view={view.data} onCorrected={setCorrected} />
        {repair ? (
          <RepairReview repair={repair} view={view.data}>
            {answers}
          </RepairReview>
        ) : (
          <div className="flex min-w-0 grow basis-full flex-col gap-4 empty:hidden lg:basis-1/2">
            <NoRepair view={view.data} />
            {answers}
          </div>
        )}
      </div>
      <CallPanel />
    </>
  );
}
