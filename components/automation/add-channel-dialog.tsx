import { type ReactNode, useState } from "react";
import { addChannelAction } from "@/app/actions/alerts";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Labelled, useFields } from "@/components/ui/fields";
import { Problem } from "@/components/ui/notice";
import { RadioList } from "@/components/ui/radio-list";
import type { ChannelRow } from "@/lib/features/alerts/alerts-view";
import { ClientPicker } from "./client-picker";

const KINDS: [ChannelRow["kind"], string, string][] = [
  ["slack", "Slack", "An incoming webhook from a Slack app."],
  ["webhook", "Signed webhook", "Signed JSON, posted to an address of your own."],
];

export function AddChannelDialog({ clients, onClose }: { clients: string[]; onClose(): void }): ReactNode {
  const [kind, setKind] = useState<ChannelRow["kind"]>("slack");
  const [heard, setHeard] = useState<string[] | null>(clients.length > 0 ? [] : null);
  const { values, bind } = useFields({ name: "", url: "" });
  const add = useAction(addChannelAction, ({ signingKey }) => signingKey ?? onClose());
  const signingKey = add.done?.value.signingKey;
  if (signingKey) {
    return (
      <Dialog title="Keep the signing key" onClose={onClose}>
        <Labelled
          label="Signing key"
          hint="It is shown only now. Any Standard Webhooks library verifies alerts with it."
        >
          {(control) => (
            <input
              {...control}
              className="field font-mono text-xs"
              readOnly
              value={signingKey}
              onFocus={({ target }) => target.select()}
            />
          )}
        </Labelled>
        <div className="flex justify-end">
          <Button look="primary" onClick={onClose}>
            Done
          </Button>
        </div>
      </Dialog>
    );
  }
  const isSlack = kind === "slack";
  return (
    <Dialog title="Add a channel" onClose={onClose}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          add.run({ kind, ...values, clients: heard });
        }}
      >
        <RadioList label="Kind of channel" options={KINDS} value={kind} onChange={setKind} />
        <Labelled label="Name">
          {(control) => (
            <input {...control} {...bind("name")} required placeholder={isSlack ? "#voice-agents" : "On call"} />
          )}
        </Labelled>
        <Labelled label="Address" hint="Stored encrypted, and never shown again.">
          {(control) => (
            <input
              {...control}
              {...bind("url")}
              required
              autoComplete="off"
              spellCheck={false}
              placeholder={isSlack ? "https://hooks.slack.com/services/…" : "https://"}
            />
          )}
        </Labelled>
        {clients.length > 0 && <ClientPicker clients={clients} value={heard} onChange={setHeard} />}
        <Problem error={add.error} />
        <DialogButtons onCancel={onClose}>
          <Button type="submit" look="primary" pending={add.pending}>
            Add channel
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}
