import clsx from "clsx";
import type { ReactNode } from "react";
import { FieldDiff } from "@/components/diff/field-diff";
import { Caveats, Findings, replayStatus } from "@/components/replay/findings";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import { AlsoMends } from "./also-mends";
import { Authorship, CandidateBadges, Recalled } from "./candidate-notes";

type Props = {
  candidate: CandidateView;
  running: boolean;
  /** Why it is recommended, when it is. */
  recommended: string | null;
  passedOver: boolean;
  hinted: boolean;
  /** Its diff is shown elsewhere, side by side. */
  split: boolean;
  chosen: boolean;
  onChoose(): void;
  /** Stands in for its body. */
  editor: ReactNode;
};

function Body({ candidate, recommended, hinted, split }: Props): ReactNode {
  const { review, changes, origin, uploadNotice, isLive, rationale } = candidate;
  return (
    <>
      <Findings {...candidate} />
      <AlsoMends failures={candidate.alsoMends} isLive={isLive} />
      {review?.judgement === "rejected" && <Notice>{[review.reason, review.note].filter(Boolean).join(": ")}</Notice>}
      {uploadNotice && !isLive && <Notice tone="warn">{uploadNotice}</Notice>}
      {origin && <Recalled origin={origin} />}
      {!split && changes.map((change) => <FieldDiff key={`${change.id} ${change.field}`} change={change} />)}
      <p className="text-[13px] text-muted empty:hidden">{[rationale, recommended].filter(Boolean).join(" ")}</p>
      <Caveats decision={candidate.decision} usual />
      <p className="mt-auto text-xs text-muted">
        <Authorship candidate={candidate} hinted={hinted} />
      </p>
    </>
  );
}

export function CandidateCard(props: Props): ReactNode {
  const { candidate, running, recommended, passedOver, chosen, onChoose, editor } = props;
  const { letter, title, target } = candidate;
  return (
    <article
      aria-label={`Patch ${letter}: ${title}`}
      className={clsx(
        "panel row-span-2 grid min-w-0 grid-cols-1 grid-rows-subgrid",
        chosen ? "border-muted" : "max-lg:hidden",
      )}
    >
      <label className="relative block cursor-pointer space-y-2 rounded-t-xl border-b px-4 py-3 outline-info hover:bg-raised/60 has-focus-visible:outline-2">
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
          <span title={target} className="truncate text-[13px] text-muted">
            on {target}
          </span>
        </div>
        <div className="flex flex-wrap gap-1.5">
          <Badge {...replayStatus(candidate, running)} />
          <CandidateBadges candidate={candidate} recommended={recommended !== null} passedOver={passedOver} />
        </div>
      </label>
      <div className="flex flex-col gap-3 p-4">{editor || <Body {...props} />}</div>
    </article>
  );
}
