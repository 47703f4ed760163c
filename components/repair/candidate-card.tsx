import clsx from "clsx";
import { Brain, Columns2, Rocket, Star, ThumbsDown, ThumbsUp } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { FieldDiff } from "@/components/diff/field-diff";
import { AgentLink } from "@/components/memory/rule-card";
import { Findings, RoutineCaveats, replayStatus } from "@/components/replay/findings";
import { Badge } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";

import type { CandidateView } from "@/lib/store/views/candidate-view";

const WRITERS = { model: "Written by a model", rules: "Written from a template" };

function HumanStatus({
  candidate: { isLive, review },
  recommended,
}: Pick<Props, "candidate" | "recommended">): ReactNode {
  if (isLive) return <Badge tone="good" icon={Rocket} label="Promoted" />;
  if (review?.judgement === "rejected")
    return <Badge tone="bad" icon={ThumbsDown} label={`Rejected by ${review.by}`} />;
  if (review) return <Badge tone="good" icon={ThumbsUp} label={`Approved by ${review.by}`} />;
  return recommended && <Badge tone="accent" icon={Star} label="Recommended" />;
}

function Recalled({ origin }: { origin: NonNullable<CandidateView["origin"]> }): ReactNode {
  return (
    <p className="text-[13px] text-muted">
      {origin.sameFailure ? (
        "This patch passed an earlier replay of this failure, and is replayed afresh here."
      ) : (
        <>
          {origin.promoted ? "This fix worked for" : "This patch passed replay for"}{" "}
          <AgentLink name={origin.agentName} href={origin.link} />, and is replayed afresh here. Each node{" "}
          {new Intl.ListFormat("en").format(origin.sharedTraits)}.
        </>
      )}
    </p>
  );
}

type Props = {
  candidate: CandidateView;
  running: boolean;
  /** Why it is recommended, when it is. */
  recommended: string | null;
  chosen: boolean;
  onChoose(): void;
};

export function CandidateCard({ candidate, running, recommended, chosen, onChoose }: Props): ReactNode {
  const [split, setSplit] = useState(false);
  const { letter, title, decision, review, changes, origin } = candidate;
  const upload = candidate.uploadNotice && !candidate.isLive && <Notice tone="warn">{candidate.uploadNotice}</Notice>;
  const diffs = (inColumns: boolean): ReactNode =>
    changes.map((change) => <FieldDiff key={`${change.id} ${change.field}`} change={change} split={inColumns} />);
  return (
    <article
      aria-label={`Patch ${letter}: ${title}`}
      className={clsx("panel flex min-w-0 flex-col", chosen && "border-muted")}
    >
      <label className="relative block cursor-pointer space-y-2 rounded-t-xl border-b p-4 outline-info hover:bg-raised/60 has-focus-visible:outline-2">
        <input
          type="radio"
          name="candidate"
          className="sr-only"
          aria-label={`Choose ${letter}: ${title}`}
          checked={chosen}
          onChange={onChoose}
        />
        <div className="flex items-center gap-2.5">
          <span
            className={clsx(
              "grid size-6 shrink-0 place-items-center rounded-md text-[13px] font-semibold",
              chosen ? "bg-ink text-on-bright" : "bg-line",
            )}
          >
            {letter}
          </span>
          <h3 className="shrink-0 text-[15px] font-semibold">{title}</h3>
          <span className="truncate text-[13px] text-muted">on {candidate.target}</span>
        </div>
        <div className="flex flex-wrap gap-1.5">
          <Badge {...replayStatus(candidate, running)} />
          <HumanStatus candidate={candidate} recommended={recommended} />
          {origin && <Badge tone="info" icon={Brain} label="From memory" />}
        </div>
      </label>
      <div className="flex flex-1 flex-col gap-3 p-4">
        <Findings {...candidate} />
        {review?.judgement === "rejected" && <Notice>{[review.reason, review.note].filter(Boolean).join(": ")}</Notice>}
        {upload}
        {origin && <Recalled origin={origin} />}
        {diffs(false)}
        <p className="text-[13px] text-muted">
          {candidate.rationale} {recommended}
        </p>
        <RoutineCaveats decision={decision} />
        <div className="mt-auto flex items-center justify-between text-xs text-muted">
          {origin ? (
            <Link href="/memory" className="link">
              Recalled from memory
            </Link>
          ) : (
            WRITERS[candidate.writtenBy]
          )}
          <button
            type="button"
            className="flex items-center gap-1.5 py-1 hover:text-ink"
            onClick={() => setSplit(true)}
          >
            <Columns2 /> Side by side
          </button>
        </div>
      </div>
      {split && (
        <Dialog title={`${letter} · ${title}: before and after`} shape="wide" onClose={() => setSplit(false)}>
          {upload}
          {diffs(true)}
        </Dialog>
      )}
    </article>
  );
}
