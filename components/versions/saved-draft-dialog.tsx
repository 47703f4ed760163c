import type { ReactNode } from "react";
import { dismissReleaseAction, putBackDraftAction } from "@/app/actions/release";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { LoadProblem, Problem } from "@/components/ui/notice";
import { Changes } from "./changes";

type Props = { agentId: string; intentId: string; onClose(): void };

export function SavedDraftDialog({ onClose, ...which }: Props): ReactNode {
  const view = useView("savedDraft", which);
  const putBack = useAction(putBackDraftAction, onClose);
  const discard = useAction(dismissReleaseAction, onClose);
  return (
    <Dialog title="The saved draft" onClose={onClose}>
      <p className="text-muted">
        A release set this draft aside and could not put it back. It can go back once Dograh holds no other draft. Or
        copy what you need from here; once discarded, it is gone for good.
      </p>
      <LoadProblem of={view} />
      {view.data?.changes && <Changes changes={view.data.changes} />}
      <Problem error={putBack.error ?? discard.error} />
      <div className="flex flex-wrap justify-end gap-2">
        <Button look="danger" pending={discard.pending} onClick={() => discard.run(which)}>
          Discard it
        </Button>
        <Button look="primary" pending={putBack.pending} onClick={() => putBack.run(which)}>
          Put it back in Dograh
        </Button>
      </div>
    </Dialog>
  );
}
