import { ThumbsDown, ThumbsUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { reviewAction } from "@/app/actions/decisions";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import { PromoteButton, PromotionNote } from "@/components/versions/promote-button";
import type { CandidateView } from "@/lib/store/views/candidate-view";
import { RejectDialog } from "./reject-dialog";

export function ActionBar({ candidate, live }: { candidate: CandidateView; live: number }): ReactNode {
  const { id: candidateId, review, reviewBlocker } = candidate;
  const [dialog, setDialog] = useState<"reject" | null>(null);
  const close = (): void => setDialog(null);
  const approve = useAction(reviewAction);
  return (
    <section
      aria-label="Decision"
      className="sticky bottom-0 z-20 -mx-4 mt-auto -mb-6 space-y-2 border-t bg-panel/95 px-4 py-3 backdrop-blur md:-mx-6 md:px-6"
    >
      <Problem error={approve.error} />
      <div className="flex flex-wrap items-center gap-2">
        <p className="min-w-0 flex-1 basis-72 text-[13px] text-muted">
          <strong className="mr-3 text-sm font-semibold text-ink">
            {candidate.letter} · {candidate.title}
          </strong>
          <PromotionNote candidate={candidate} />
        </p>
        <Button
          disabled={reviewBlocker !== null || review?.judgement === "rejected"}
          onClick={() => setDialog("reject")}
        >
          <ThumbsDown /> Reject
        </Button>
        <Button
          disabled={reviewBlocker !== null || review?.judgement === "approved"}
          pending={approve.pending}
          onClick={() => approve.run({ candidateId, seen: review?.number ?? 0, judgement: "approved" })}
        >
          <ThumbsUp /> {review?.judgement === "rejected" ? "Approve instead" : "Approve"}
        </Button>
        <PromoteButton candidate={candidate} live={live} />
      </div>
      {dialog === "reject" && <RejectDialog candidate={candidate} onClose={close} />}
    </section>
  );
}
