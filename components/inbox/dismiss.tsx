import { Archive, ArchiveRestore } from "lucide-react";
import { type ReactNode, useState } from "react";
import { dismissAction } from "@/app/actions/inbox";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import { RadioList } from "@/components/ui/radio-list";
import { useToast } from "@/components/ui/toast";
import { Tooltip } from "@/components/ui/tooltip";
import { counted } from "@/lib/base/wording";
import type { FailureRow } from "@/lib/features/inbox/failure-rows";
import { DISMISS_REASONS } from "@/lib/features/inbox/wording";
import type { DismissReason } from "@/lib/store/generated/enums";

const HINTS: [DismissReason, string][] = [
  ["answer_right", "To take its calls out of the wrong-answer rate too, correct their verdicts."],
  ["source_outdated", "Replace the document under Knowledge, and the calls are checked again."],
  ["not_important", "It is wrong, and not worth a patch."],
];

/** What the person is about to dismiss, each mistake once. */
function Covered({ failureId }: { failureId: string }): ReactNode {
  const { rows = [], paging } = useView("wrongAnswers", { failureId }).data ?? {};
  const lines = rows.flatMap(({ caller, faults }) =>
    faults.map(
      ({ said, truth }) => `Said “${said}”${truth ? `, for “${truth}”` : caller ? `, when asked “${caller}”` : ""}`,
    ),
  );
  const more = (paging?.total ?? 0) - rows.length;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ul tabIndex={0} aria-label="What is dismissed" className="max-h-32 list-disc overflow-y-auto pl-5 text-[13px]">
      {[...new Set(lines)].map((line) => (
        <li key={line}>{line}</li>
      ))}
      {more > 0 && <li>And {counted(more, "more answer")}, which the failure's page lists</li>}
    </ul>
  );
}

function DismissDialog({ failure, onClose }: { failure: FailureRow; onClose(): void }): ReactNode {
  const [why, setWhy] = useState<DismissReason>("answer_right");
  const toast = useToast();
  const dismiss = useAction(dismissAction, () => {
    toast(`Dismissed “${failure.title}”`, () => dismissAction({ failureId: failure.id, why: null }));
    onClose();
  });
  return (
    <Dialog title="Dismiss this failure" onClose={onClose}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          dismiss.run({ failureId: failure.id, why });
        }}
      >
        <p className="text-muted">
          <span className="text-ink">“{failure.title}”</span> leaves the open list, and is not repaired automatically.
          It comes back only if the agent makes a different mistake.
        </p>
        <Covered failureId={failure.id} />
        <RadioList
          label="Reason"
          options={HINTS.map(([reason, hint]) => [reason, DISMISS_REASONS[reason], hint])}
          value={why}
          onChange={setWhy}
        />
        <Problem error={dismiss.error} />
        <div className="flex justify-end gap-2">
          <Button look="quiet" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" look="primary" pending={dismiss.pending}>
            Dismiss
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

/** Dismisses a failure, or reopens one that is dismissed. In a list it is `compact`: an icon that the D key presses. */
export function DismissButton({ failure, compact }: { failure: FailureRow; compact?: boolean }): ReactNode {
  const [asking, setAsking] = useState(false);
  const toast = useToast();
  const reopen = useAction(dismissAction, () => toast(`Reopened “${failure.title}”`));
  if (!useCan("design") || failure.status === "resolved" || failure.status === "cleared") return null;
  const [label, Icon] = failure.dismissed ? (["Reopen", ArchiveRestore] as const) : (["Dismiss", Archive] as const);
  const press = (): void => (failure.dismissed ? reopen.run({ failureId: failure.id, why: null }) : setAsking(true));
  return (
    <>
      {compact ? (
        <Tooltip label={label} keys="d">
          <Button
            look="quiet"
            data-dismiss
            aria-label={label}
            className="relative px-2!"
            disabled={reopen.pending}
            onClick={press}
          >
            <Icon />
          </Button>
        </Tooltip>
      ) : (
        <Button look="quiet" pending={reopen.pending} onClick={press}>
          <Icon /> {label}
        </Button>
      )}
      {reopen.error && (
        <Dialog title="The failure was not reopened" onClose={reopen.reset}>
          <Problem error={reopen.error} />
        </Dialog>
      )}
      {asking && <DismissDialog failure={failure} onClose={() => setAsking(false)} />}
    </>
  );
}
