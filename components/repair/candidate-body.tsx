import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { FieldDiff } from "@/components/diff/field-diff";
import { Covered, Warnings } from "@/components/replay/caveats";
import { Findings, Opinion } from "@/components/replay/findings";
import { Notice } from "@/components/ui/notice";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import { AlsoMends } from "./also-mends";
import { Authorship, Recalled } from "./candidate-notes";

const SplitDiff = dynamic(async () => (await import("./split-diff")).SplitDiff, { ssr: false });

type Props = {
  candidate: CandidateView;
  whyRecommended: string | null;
  warnings: string[];
  hinted: boolean;
  /** Null in a column, which is too narrow to split. */
  layout: { split: boolean; setSplit(split: boolean): void } | null;
};

/** The result and the change come first, since they have to fit on the first screen. */
export function CandidateBody({ candidate, whyRecommended, warnings, hinted, layout }: Props): ReactNode {
  const { review, changes, origin, uploadNotice, isLive, rationale, decision, opinion } = candidate;
  return (
    <>
      <Findings {...candidate} />
      <Warnings warnings={warnings} />
      {review?.judgement === "rejected" && <Notice>{[review.reason, review.note].filter(Boolean).join(": ")}</Notice>}
      {layout?.split ? (
        <SplitDiff candidate={candidate} />
      ) : (
        changes.map((change) => <FieldDiff key={`${change.id} ${change.field}`} change={change} brief />)
      )}
      <Opinion opinion={opinion} />
      {uploadNotice && !isLive && <Notice tone="warn">{uploadNotice}</Notice>}
      <AlsoMends failures={candidate.alsoMends} isLive={isLive} />
      {origin && <Recalled origin={origin} />}
      <p className="text-[13px] text-muted empty:hidden">{[rationale, whyRecommended].filter(Boolean).join(" ")}</p>
      <Covered decision={decision} />
      <div className="mt-auto flex flex-wrap items-center justify-between gap-2">
        <p className="text-xs text-muted">
          <Authorship candidate={candidate} hinted={hinted} />
        </p>
        {layout && (
          <button
            type="button"
            className="link -my-1 py-1 text-xs text-muted"
            onClick={() => layout.setSplit(!layout.split)}
          >
            {layout.split ? "Show the change in one text" : "Show before and after"}
          </button>
        )}
      </div>
    </>
  );
}
