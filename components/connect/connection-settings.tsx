import { type ReactNode, useState } from "react";
import {
  changeDograhAccessAction,
  disconnectAction,
  setEditorUrlAction,
  setReadOnlyAction,
} from "@/app/actions/dograh";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import type { ConnectionView } from "@/lib/features/sync/connections-view";
import { READ_ONLY_HINT } from "./address-step";
import { MoveDialog } from "./move-dialog";
import { ValueDialog } from "./value-dialog";
import { WebhookDialog } from "./webhook-dialog";

function Setting({ title, hint, children }: { title: string; hint: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex items-center justify-between gap-6 p-4">
      <div className="min-w-0">
        <p className="font-medium">{title}</p>
        <p className="text-[13px] text-muted">{hint}</p>
      </div>
      {children}
    </div>
  );
}

function DisconnectDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const disconnect = useAction(disconnectAction);
  return (
    <Dialog title="Disconnect this Dograh?" onClose={onClose}>
      <p>
        Its key is deleted, no more calls come in, and nothing can be promoted or rolled back there, not even
        automatically. The agents keep their calls and repairs, and nothing changes in Dograh.
      </p>
      <Problem error={disconnect.error} />
      <DialogButtons onCancel={onClose}>
        <Button look="danger" pending={disconnect.pending} onClick={() => disconnect.run(id)}>
          Disconnect
        </Button>
      </DialogButtons>
    </Dialog>
  );
}

export function ConnectionSettings({ connection }: { connection: ConnectionView }): ReactNode {
  const { id: connectionId, keyEnding, readOnly, editorUrl } = connection;
  const [open, setOpen] = useState<"address" | "key" | "editor" | "webhook" | "disconnect" | null>(null);
  const onClose = (): void => setOpen(null);
  const setReadOnly = useAction(setReadOnlyAction);
  return (
    <div className="panel divide-y">
      <div className="space-y-2 p-4">
        <Switch
          label="Read-only"
          hint={READ_ONLY_HINT}
          checked={readOnly}
          onChange={(checked) => setReadOnly.run({ connectionId, readOnly: checked })}
        />
        <Problem error={setReadOnly.error} />
      </div>
      <Setting
        title="Dograh's API"
        hint="If Dograh moves, change its address here. The agents keep all that they have."
      >
        <Button onClick={() => setOpen("address")}>Move connection</Button>
      </Setting>
      <Setting title="API key" hint={`Stored encrypted.${keyEnding && ` It ends in ${keyEnding}.`}`}>
        <Button onClick={() => setOpen("key")}>Replace key</Button>
      </Setting>
      <Setting title="Webhook" hint="Regraft asks for new calls every 30 seconds. A webhook brings each in as it ends.">
        <Button onClick={() => setOpen("webhook")}>Set up webhook</Button>
      </Setting>
      <Setting title="Dograh's editor" hint={`Links to agents and runs open ${editorUrl}.`}>
        <Button onClick={() => setOpen("editor")}>Change address</Button>
      </Setting>
      <Setting title="Disconnect" hint="Stops syncing and deletes the key. The agents keep what they have.">
        <Button look="danger" onClick={() => setOpen("disconnect")}>
          Disconnect
        </Button>
      </Setting>
      {open === "address" && <MoveDialog connection={connection} onClose={onClose} />}
      {open === "key" && (
        <ValueDialog
          title="Replace the API key"
          label="New API key"
          hint="It is tested before it replaces the old one. Afterwards, delete the old one in Dograh."
          input={{ type: "password", autoComplete: "new-password" }}
          save={(key) => changeDograhAccessAction({ connectionId, key })}
          onClose={onClose}
        />
      )}
      {open === "editor" && (
        <ValueDialog
          title="Dograh's editor"
          label="Address"
          hint="Where you open Dograh in the browser. It is used for links only."
          input={{ defaultValue: editorUrl }}
          save={(text) => setEditorUrlAction({ connectionId, editorUrl: text })}
          onClose={onClose}
        />
      )}
      {open === "webhook" && <WebhookDialog connection={connection} onClose={onClose} />}
      {open === "disconnect" && <DisconnectDialog id={connectionId} onClose={onClose} />}
    </div>
  );
}
