import { type FormEvent, type ReactNode, useState } from "react";
import { reviewAction } from "@/app/actions/decisions";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Labelled } from "@/components/ui/fields";
import { Problem } from "@/components/ui/notice";
import { RadioList } from "@/components/ui/radio-list";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import { MAX_NOTE_LENGTH, REJECTION_REASONS } from "@/lib/features/review/reasons";

type Reason = (typeof REJECTION_REASONS)[number];

export function RejectDialog({ candidate, onClose }: { candidate: CandidateView; onClose(): void }): ReactNode {
  const [reason, setReason] = useState<Reason | null>(null);
  const [note, setNote] = useState("");
  const reject = useAction(reviewAction, onClose);
  function submit(event: FormEvent): void {
    event.preventDefault();
    const seen = candidate.review?.number ?? 0;
    if (reason) reject.run({ candidateId: candidate.id, seen, judgement: "rejected", reason, note });
  }
  return (
    <Dialog title={`Reject ${candidate.letter} · ${candidate.title}`} onClose={onClose}>
      <form className="space-y-4" onSubmit={submit}>
        <RadioList<Reason>
          label="Reason"
          options={REJECTION_REASONS.map((text) => [text, text, ""])}
          value={reason}
          onChange={setReason}
        />
        <Labelled label="Note (optional)">
          {(control) => (
            <textarea
              {...control}
              rows={2}
              maxLength={MAX_NOTE_LENGTH}
              value={note}
              onChange={({ target }) => setNote(target.value)}
            />
          )}
        </Labelled>
        <Problem error={reject.error} />
        <div className="flex items-center justify-end gap-2">
          {!reason && <span className="mr-auto text-[13px] text-muted">Choose a reason first.</span>}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!reason} pending={reject.pending}>
            Reject patch
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
