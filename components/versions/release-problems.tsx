import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import { dismissReleaseAction } from "@/app/actions/release";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { ReleaseProblem } from "@/lib/features/release/live-view";
import { DraftGapNotice } from "./draft-gap-notice";

const SavedDraftDialog = dynamic(async () => (await import("./saved-draft-dialog")).SavedDraftDialog);

function OneProblem({ agentId, id, problem, isOpen, holdsDraft }: ReleaseProblem & { agentId: string }): ReactNode {
  const [looking, setLooking] = useState(false);
  const dismiss = useAction(dismissReleaseAction);
  const mayAct = useCan("release") && !isOpen;
  const action = holdsDraft ? (
    <Button onClick={() => setLooking(true)}>See the saved draft</Button>
  ) : (
    <Button pending={dismiss.pending} onClick={() => dismiss.run({ agentId, intentId: id })}>
      Dismiss
    </Button>
  );
  return (
    <>
      <Notice tone="warn" action={mayAct && action}>
        {problem} {dismiss.error}
      </Notice>
      {looking && <SavedDraftDialog agentId={agentId} intentId={id} onClose={() => setLooking(false)} />}
    </>
  );
}

/** Releases that are unfinished, that ended while nobody was looking, or that a draft would undo. */
export function ReleaseProblems({ agentId }: { agentId: string }): ReactNode {
  const live = useView("live", { agentId }).data;
  if (!live) return null;
  return (
    <>
      {live.problems.map((problem) => (
        <OneProblem key={problem.id} agentId={agentId} {...problem} />
      ))}
      <DraftGapNotice live={live} />
    </>
  );
}
