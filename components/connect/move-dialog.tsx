import type { ReactNode } from "react";
import { changeDograhAccessAction } from "@/app/actions/dograh";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Labelled, useFields } from "@/components/ui/fields";
import { Problem } from "@/components/ui/notice";
import type { ConnectionView } from "@/lib/features/sync/connections-view";

export function MoveDialog({ connection, onClose }: { connection: ConnectionView; onClose(): void }): ReactNode {
  const { values, bind } = useFields({ url: connection.url, key: "" });
  const move = useAction(changeDograhAccessAction, onClose);
  return (
    <Dialog title="Move the connection" onClose={onClose}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          move.run({ connectionId: connection.id, ...values });
        }}
      >
        <Labelled label="New address" hint="It is saved only if the same Dograh answers there.">
          {(control) => <input {...control} {...bind("url")} required spellCheck={false} />}
        </Labelled>
        <Labelled label="API key" hint="Enter it again: the saved key is never sent to another address.">
          {(control) => <input {...control} {...bind("key")} required type="password" autoComplete="new-password" />}
        </Labelled>
        <Problem error={move.error} />
        <DialogButtons onCancel={onClose}>
          <Button type="submit" look="primary" pending={move.pending}>
            Save
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}
