import { MessagesSquare, Pencil, ThumbsDown, ThumbsUp } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useState } from "react";
import { reviewAction } from "@/app/actions/decisions";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { Warnings } from "@/components/replay/caveats";
import { useCan } from "@/components/shell/person";
import { Problem } from "@/components/ui/notice";
import { PromoteButton, PromotionNote } from "@/components/versions/promote-button";
import { required } from "@/lib/base/invariant";
import type { FailureView } from "@/lib/features/inbox/failure-view";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import { KeyButton } from "./key-button";
import { NextRepair } from "./next-repair";
import { RejectDialog } from "./reject-dialog";

type Props = {
  ref: RefObject<HTMLElement | null>;
  view: FailureView;
  candidate: CandidateView;
  warnings: string[];
  editing: boolean;
  /** Null when it cannot be edited now. */
  onEdit: (() => void) | null;
};

function Decisions({ ref, view, candidate, onEdit }: Props): ReactNode {
  const { id: candidateId, review, reviewBlocker, isLive } = candidate;
  const address = useAddress();
  // The review that the person saw when they began, which a refresh must not replace.
  const [rejecting, setRejecting] = useState<CandidateView | null>(null);
  const approve = useAction(reviewAction, () => ref.current?.focus());
  return (
    <>
      <KeyButton
        keys="a"
        does="Ask the live and the patched agent"
        look="quiet"
        disabled={isLive}
        onClick={() => address.set({ ask: "new" }, "push")}
      >
        <MessagesSquare /> Ask
      </KeyButton>
      <KeyButton keys="e" does="Edit the patch" look="quiet" disabled={!onEdit} onClick={() => onEdit?.()}>
        <Pencil /> Edit
      </KeyButton>
      <KeyButton
        keys="n"
        does="Reject the patch"
        disabled={reviewBlocker !== null || review?.judgement === "rejected"}
        onClick={() => {
          ref.current?.focus();
          setRejecting(candidate);
        }}
      >
        <ThumbsDown /> Reject
      </KeyButton>
      <KeyButton
        keys="y"
        does="Approve the patch"
        disabled={reviewBlocker !== null || review?.judgement === "approved"}
        pending={approve.pending}
        onClick={() => approve.run({ candidateId, seen: review?.number ?? 0, judgement: "approved" })}
      >
        <ThumbsUp /> {review?.judgement === "rejected" ? "Approve instead" : "Approve"}
      </KeyButton>
      <PromoteButton candidate={candidate} live={view.agent.live} />
      {approve.error && (
        <div className="basis-full">
          <Problem error={approve.error} />
        </div>
      )}
      {rejecting && <RejectDialog candidate={rejecting} onClose={() => setRejecting(null)} />}
    </>
  );
}

/** The warnings are part of it, so that Promote is never in sight without them. */
export function ActionBar(props: Props): ReactNode {
  const { ref, view, candidate, warnings, editing } = props;
  const designs = useCan("design");
  const blocker = designs ? editing && "Save or cancel your edit first." : "Only a designer can decide on a patch.";
  // Toasts keep above the bar, where they cover no warning.
  useEffect(() => {
    const [bar, { style }] = [required(ref.current, "the action bar"), document.documentElement];
    const observer = new ResizeObserver(() => style.setProperty("--action-bar", `${bar.offsetHeight}px`));
    observer.observe(bar);
    return () => {
      observer.disconnect();
      style.removeProperty("--action-bar");
    };
  }, [ref]);
  const decided = view.repair?.round?.candidates.some(({ review, isLive }) => review || isLive);
  return (
    <section
      ref={ref}
      tabIndex={-1}
      aria-label="Decision"
      className="bottom-0 z-20 flex min-w-0 grow basis-full flex-wrap items-center gap-2 bg-panel px-4 py-3 lg:gap-y-1 lg:py-2 outline-none max-lg:rounded-xl max-lg:border lg:order-last lg:-mx-6 lg:-mb-6 lg:border-t lg:px-6 lg:[@media(min-height:32rem)]:sticky"
    >
      <Warnings warnings={warnings} className="flex basis-full flex-wrap gap-x-6" />
      <p aria-live="polite" className="min-w-0 flex-1 basis-72 text-[13px] text-muted">
        <strong className="mr-3 text-sm font-semibold text-ink">
          {candidate.letter} · {candidate.title}
        </strong>
        {blocker || <PromotionNote candidate={candidate} />}
      </p>
      {!blocker && <Decisions key={candidate.id} {...props} />}
      {decided && !editing && <NextRepair failureId={view.failure.id} />}
    </section>
  );
}
