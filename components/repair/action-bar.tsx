import { MessagesSquare, Pencil, ThumbsDown, ThumbsUp } from "lucide-react";
import { type ReactNode, type RefObject, useState } from "react";
import { reviewAction } from "@/app/actions/decisions";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { useCan } from "@/components/shell/person";
import { Problem } from "@/components/ui/notice";
import { PromoteButton, PromotionNote } from "@/components/versions/promote-button";
import type { FailureView } from "@/lib/features/inbox/failure-view";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import { KeyButton } from "./key-button";
import { NextRepair } from "./next-repair";
import { RejectDialog } from "./reject-dialog";

type Props = {
  ref: RefObject<HTMLElement | null>;
  view: FailureView;
  candidate: CandidateView;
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

export function ActionBar(props: Props): ReactNode {
  const { ref, view, candidate, editing } = props;
  const designs = useCan("design");
  const blocker = designs ? editing && "Save or cancel your edit first." : "Only a designer can decide on a patch.";
  const decided = view.repair?.round?.candidates.some(({ review, isLive }) => review || isLive);
  return (
    <section
      ref={ref}
      tabIndex={-1}
      aria-label="Decision"
      className="sticky bottom-0 z-20 -mx-4 mt-auto -mb-6 flex flex-wrap items-center gap-2 border-t bg-panel px-4 py-3 outline-none md:-mx-6 md:px-6"
    >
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
