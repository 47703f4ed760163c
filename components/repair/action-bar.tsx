import { Rocket, ThumbsDown, ThumbsUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { promoteAction, reviewAction } from "@/app/actions/decisions";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import type { CandidateView } from "@/lib/store/views/candidate-view";
import { RejectDialog } from "./reject-dialog";
import { UploadDialog } from "./upload-dialog";

export function ActionBar({ candidate, live }: { candidate: CandidateView; live: number }): ReactNode {
  const { id: candidateId, review, reviewBlocker, promotionBlocker, awaitedUploads } = candidate;
  const [dialog, setDialog] = useState<"reject" | "upload" | null>(null);
  const close = (): void => setDialog(null);
  const approve = useAction(reviewAction);
  const promote = useAction(promoteAction, () => {
    close();
    // The release's file is offered at the top of the page.
    window.scrollTo({ top: 0 });
  });
  const promoteWith = (documentIds: string[]): void => promote.run({ candidateId, seenLive: live, documentIds });
  const waits = awaitedUploads.length > 0;
  const label = `Promote to live as v${live + 1}`;
  const ready = waits
    ? `Upload ${awaitedUploads.join(", ")} to Dograh first.`
    : "Promoting gives you a file to import in Dograh.";
  return (
    <section
      aria-label="Decision"
      className="sticky bottom-0 z-20 -mx-4 mt-auto -mb-6 space-y-2 border-t bg-panel/95 px-4 py-3 backdrop-blur md:-mx-6 md:px-6"
    >
      <Problem error={approve.error ?? (dialog ? null : promote.error)} />
      <div className="flex flex-wrap items-center gap-2">
        <p className="min-w-0 flex-1 basis-72 text-[13px] text-muted">
          <strong className="mr-3 text-sm font-semibold text-ink">
            {candidate.letter} · {candidate.title}
          </strong>
          {!promotionBlocker &&
            candidate.decision?.unreproduced &&
            "Not reproduced: it broke nothing, and is not known to fix anything. "}
          {promotionBlocker ?? ready}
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
        <Button
          look="primary"
          disabled={promotionBlocker !== null}
          pending={promote.pending}
          onClick={() => (waits ? setDialog("upload") : promoteWith([]))}
        >
          <Rocket /> {candidate.isLive ? "Promoted" : label}
        </Button>
      </div>
      {dialog === "reject" && <RejectDialog candidate={candidate} onClose={close} />}
      {dialog === "upload" && (
        <UploadDialog
          files={awaitedUploads}
          label={label}
          pending={promote.pending}
          error={promote.error}
          onPromote={promoteWith}
          onClose={close}
        />
      )}
    </section>
  );
}
