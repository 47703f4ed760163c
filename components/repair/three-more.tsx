import { Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { askForMoreAction } from "@/app/actions/decisions";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Labelled } from "@/components/ui/fields";
import { Notice, Problem } from "@/components/ui/notice";
import { MAX_HINT_LENGTH } from "@/lib/features/review/reasons";
import { Estimate } from "./estimate";
import { KeyButton } from "./key-button";

function HintDialog({ failureId, onClose }: { failureId: string; onClose(): void }): ReactNode {
  const address = useAddress();
  const [hint, setHint] = useState("");
  const hasNoProposer = useView("estimate", { failureId }).data?.usesEndpoint === false;
  const more = useAction(askForMoreAction, (repair) => {
    address.set({ repair, round: null, candidate: null });
    onClose();
  });
  return (
    <Dialog title="Ask for three more" onClose={onClose}>
      <form className="space-y-4" action={() => more.run({ failureId, hint: hasNoProposer ? "" : hint })}>
        <p>Writes three patches that were not tried on this failure yet, and replays them. This repair is kept.</p>
        {hasNoProposer ? (
          <Notice>
            A hint needs a patch writer model, and none is set up in Settings. The new patches come from the templates
            not tried yet. For your own wording, edit a patch.
          </Notice>
        ) : (
          <Labelled label="Hint (optional)" hint="It changes how the patches are worded, not which node they edit.">
            {(control) => (
              <input
                {...control}
                autoComplete="off"
                placeholder="Shorter, and offer a call back when there is no price"
                maxLength={MAX_HINT_LENGTH}
                value={hint}
                onChange={({ target }) => setHint(target.value)}
              />
            )}
          </Labelled>
        )}
        <Estimate failureId={failureId} />
        <Problem error={more.error} />
        <DialogButtons onCancel={onClose}>
          <Button type="submit" look="primary" pending={more.pending}>
            Write three more
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}

export function ThreeMore({ failureId }: { failureId: string }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <KeyButton keys="h" does="Ask for three more, with a hint" onClick={() => setOpen(true)}>
        <Sparkles /> Three more
      </KeyButton>
      {open && <HintDialog failureId={failureId} onClose={() => setOpen(false)} />}
    </>
  );
}
