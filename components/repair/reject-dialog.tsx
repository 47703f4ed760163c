import { type ReactNode, useState } from "react";
import { reviewAction } from "@/app/actions/decisions";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Choices } from "@/components/ui/choices";
import { Dialog } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import { MAX_NOTE_LENGTH, REJECTION_REASONS } from "@/lib/review/reasons";
import type { CandidateView } from "@/lib/store/views/candidate-view";

type Reason = (typeof REJECTION_REASONS)[number];

export function RejectDialog({ candidate, onClose }: { candidate: CandidateView; onClose(): void }): ReactNode {
  const [reason, setReason] = useState<Reason | null>(null);
  const [note, setNote] = useState("");
  const reject = useAction(reviewAction, onClose);
  const review = {
    candidateId: candidate.id,
    seen: candidate.review?.number ?? 0,
    judgement: "rejected",
    note,
  } as const;
  return (
    <Dialog title={`Reject ${candidate.letter} · ${candidate.title}`} onClose={onClose}>
      <div className="space-y-1.5">
        <p className="caption">Reason</p>
        <Choices<Reason | null>
          label="Reason"
          options={REJECTION_REASONS.map((text) => [text, text])}
          value={reason}
          onChange={setReason}
        />
      </div>
      <label className="block">
        <span className="caption">Note (optional)</span>
        <textarea
          className="field mt-1.5"
          rows={3}
          maxLength={MAX_NOTE_LENGTH}
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
      </label>
      <Problem error={reject.error} />
      <div className="flex items-center justify-end gap-2">
        {!reason && <span className="mr-auto text-[13px] text-muted">Choose a reason first.</span>}
        <Button onClick={onClose}>Cancel</Button>
        <Button
          look="primary"
          disabled={!reason}
          pending={reject.pending}
          onClick={() => reason && reject.run({ ...review, reason })}
        >
          Reject patch
        </Button>
      </div>
    </Dialog>
  );
}
