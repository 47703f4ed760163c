import type { ReactNode } from "react";
import { correctAction } from "@/app/actions/corrections";
import { useAction } from "@/components/data/use-action";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice, Problem } from "@/components/ui/notice";
import type { Corrected } from "./turn-corrections";

/** A corrected turn can leave the failure on screen, and its own Undo with it. */
export function MovedNotice({
  corrected: { input, failureId },
  onUndone,
}: {
  corrected: Corrected;
  onUndone(): void;
}): ReactNode {
  const undo = useAction(correctAction, onUndone);
  const kind = input.kind === "blame" ? "undo_blame" : "undo_answer";
  const actions = (
    <span className="flex gap-2 text-ink">
      {failureId && <ButtonLink href={`/failures/${failureId}`}>Open that failure</ButtonLink>}
      {!input.kind.startsWith("undo") && (
        <Button pending={undo.pending} onClick={() => undo.run({ callId: input.callId, turn: input.turn, kind })}>
          Undo
        </Button>
      )}
    </span>
  );
  return (
    <>
      <Notice tone="good" action={actions}>
        <p role="status">
          {failureId ? "That answer now belongs to another failure." : "That answer no longer counts as wrong."}
        </p>
      </Notice>
      <Problem error={undo.error} />
    </>
  );
}
