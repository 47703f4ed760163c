import { Rocket } from "lucide-react";
import { type ReactNode, useState } from "react";
import { promoteAction } from "@/app/actions/release";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import type { CandidateView } from "@/lib/store/views/candidate-view";
import { UploadDialog } from "./upload-dialog";

/** What promoting would do, or why it cannot be done. */
export function PromotionNote({ candidate }: { candidate: CandidateView }): ReactNode {
  const { promotionBlocker, awaitedUploads, decision } = candidate;
  if (promotionBlocker) return promotionBlocker;
  return (
    <>
      {decision?.unreproduced && "Not reproduced: it broke nothing, and is not known to fix anything. "}
      {awaitedUploads.length > 0
        ? `Upload ${awaitedUploads.join(", ")} to Dograh first.`
        : "Promoting gives you a file to import in Dograh."}
    </>
  );
}

export function PromoteButton({ candidate, live }: { candidate: CandidateView; live: number }): ReactNode {
  const { id: candidateId, promotionBlocker, awaitedUploads } = candidate;
  const [asking, setAsking] = useState(false);
  const promote = useAction(promoteAction, () => {
    setAsking(false);
    // The release's file is offered at the top of the page.
    window.scrollTo({ top: 0 });
  });
  const promoteWith = (documentIds: string[]): void => promote.run({ candidateId, seenLive: live, documentIds });
  const label = `Promote to live as v${live + 1}`;
  return (
    <>
      <Button
        look="primary"
        disabled={promotionBlocker !== null}
        pending={promote.pending}
        onClick={() => (awaitedUploads.length > 0 ? setAsking(true) : promoteWith([]))}
      >
        <Rocket /> {candidate.isLive ? "Promoted" : label}
      </Button>
      {asking ? (
        <UploadDialog
          files={awaitedUploads}
          label={label}
          pending={promote.pending}
          error={promote.error}
          onPromote={promoteWith}
          onClose={() => setAsking(false)}
        />
      ) : (
        promote.error && (
          <div className="basis-full">
            <Problem error={promote.error} />
          </div>
        )
      )}
    </>
  );
}
