import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { deleteCallAction } from "@/app/actions/privacy";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";

export const WHAT_DELETING_DOES =
  "Transcripts, verdicts and replays go. So do scenarios that were saved from them, with their tries, and any copy from before an update that holds them. That cannot be undone. Dograh's own copy and the backups that you made stay as they are.";

export function DeleteCall({ callId, onDeleted }: { callId: number; onDeleted(): void }): ReactNode {
  const [asking, setAsking] = useState(false);
  const toast = useToast();
  const remove = useAction(deleteCallAction, (allGone) => {
    toast(allGone ? "The call is deleted." : "The call is deleted. Its replays go when the running job ends.");
    onDeleted();
  });
  if (!useCan("administer")) return null;
  return (
    <>
      <Button onClick={() => setAsking(true)}>
        <Trash2 /> Delete
      </Button>
      {asking && (
        <Dialog title="Delete this call?" onClose={() => setAsking(false)}>
          <p>{WHAT_DELETING_DOES}</p>
          <Problem error={remove.error} />
          <div className="flex justify-end gap-2">
            <Button onClick={() => setAsking(false)}>Cancel</Button>
            <Button look="danger" pending={remove.pending} onClick={() => remove.run(callId)}>
              Delete the call
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
