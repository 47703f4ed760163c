"use client";

import dynamic from "next/dynamic";
import Link from "next/link";
import type { ReactNode } from "react";
import { replayMoreAction } from "@/app/actions/jobs";
import { useView } from "@/components/data/use-view";
import { FieldDiff } from "@/components/diff/field-diff";
import { RepairFacts } from "@/components/repair/repair-facts";
import { RepairStatus } from "@/components/repair/repair-status";
import { useReplayAgain } from "@/components/repair/use-replay-again";
import { Covered, Warnings, warningsOf } from "@/components/replay/caveats";
import { Findings, Opinion, OUT_OF_DATE, replayStatus } from "@/components/replay/findings";
import { ReplayMatrix } from "@/components/replay/replay-matrix";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { PageHeader, Section } from "@/components/ui/headings";
import { LoadProblem, Notice, Problem } from "@/components/ui/notice";
import { LiveVersion } from "@/components/versions/live-version";
import type { ViewData } from "@/lib/server/features";
import { RemovalBar } from "./removal-bar";

const CombinationBar = dynamic(async () => (await import("@/components/together/combination-bar")).CombinationBar);
const CombinedPatches = dynamic(async () => (await import("@/components/together/combined-patches")).CombinedPatches);

export function EditScreen({ initial }: { initial: ViewData<"edit"> }): ReactNode {
  const view = useView(
    "edit",
    { id: initial.replay.id },
    { initial, busy: ({ replay, combination }) => Boolean(replay.job?.active || combination?.releasesItself) },
  );
  const { agent, replay, nodeNames, draft, removal, combination } = view.data;
  const mayDesign = useCan("design");
  const more = useReplayAgain(replayMoreAction);
  const { round, job, thorough, outdated, stale, otherModel, replayBlocker } = replay;
  const edit = round?.candidates[0];
  if (!round || !edit) return null;
  const replayMore = mayDesign && job?.status === "done" && !replayBlocker && (!thorough || otherModel) && (
    <Button pending={more.pending} onClick={() => more.run(replay.id)}>
      Replay more
    </Button>
  );
  return (
    <>
      <PageHeader
        title={draft || removal || combination ? edit.title : `Your edit: ${edit.title}`}
        beside={
          <Badge
            {...(edit.decision && (outdated || stale) && !combination?.isLive
              ? OUT_OF_DATE
              : replayStatus(edit, Boolean(job?.active)))}
          />
        }
        above={
          <Link href={`/agents/${agent.id}/versions`} className="hover:text-ink">
            {agent.name}
          </Link>
        }
      >
        <LiveVersion agentId={agent.id} />
      </PageHeader>
      <LoadProblem of={view} />
      <Problem error={more.error} />
      <RepairStatus repair={replay} live={agent.live} settled={combination?.isLive} />
      {draft && (
        <Notice tone={draft.otherSettings ? "warn" : "neutral"}>
          This is the draft as it was when the test began. Regraft does not publish drafts; test it again if you change
          it.
          {draft.otherSettings && " It also changes settings or template variables, which replay does not test."}
        </Notice>
      )}
      {edit.decision && (
        <Section title="Decision" aside={replayMore}>
          <div className="panel space-y-3 p-4">
            <Findings {...edit} repairId={replay.id} />
            <Warnings warnings={warningsOf(edit, round)} />
            <Opinion opinion={edit.opinion} />
            <Covered decision={edit.decision} />
          </div>
        </Section>
      )}
      {removal && (
        <RemovalBar
          repairId={replay.id}
          removal={removal}
          seenLive={agent.live}
          outdated={outdated || stale !== null}
        />
      )}
      {combination && <CombinationBar repairId={replay.id} combination={combination} seenLive={agent.live} />}
      {combination && <CombinedPatches combination={combination} running={Boolean(job?.active)} />}
      <Section title={`Changes from v${replay.base}`}>
        <div className="panel space-y-4 p-4">
          {edit.changes.map((change) => (
            <FieldDiff key={`${change.kind} ${change.id} ${change.field}`} change={change} split />
          ))}
          {edit.changes.length === 0 && <p className="text-muted">No prompt, edge, tool or document differs.</p>}
        </div>
      </Section>
      <RepairFacts repair={replay} repairs={[]} />
      {round.cases.length > 0 && <ReplayMatrix repair={replay} round={round} names={nodeNames} />}
    </>
  );
}
