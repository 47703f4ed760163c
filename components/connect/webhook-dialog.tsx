import type { ComponentProps, ReactNode } from "react";
import { makeCueSecretAction } from "@/app/actions/dograh";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Labelled } from "@/components/ui/fields";
import { Problem } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { ConnectionView } from "@/lib/features/sync/connections-view";

type CopyProps = ComponentProps<"input"> & { label: string; hint: ReactNode };

function ToCopy({ label, hint, ...input }: CopyProps): ReactNode {
  return (
    <Labelled label={label} hint={hint}>
      {(control) => <input {...control} {...input} readOnly onFocus={({ target }) => target.select()} />}
    </Labelled>
  );
}

export function WebhookDialog({ connection, onClose }: { connection: ConnectionView; onClose(): void }): ReactNode {
  const { id, hasCueSecret, links } = connection;
  const make = useAction(makeCueSecretAction);
  return (
    <Dialog title="Set up the webhook" onClose={onClose}>
      <ol className="list-decimal space-y-5 pl-5 marker:text-muted">
        <li className="space-y-2">
          <p>Make a secret, and save it in Dograh as a credential of the type Bearer Token.</p>
          {make.done ? (
            <ToCopy label="Secret" hint="Copy it now. It is never shown again." value={make.done.value} autoFocus />
          ) : (
            <div className="flex flex-wrap items-center gap-3 text-[13px] text-muted">
              <Button pending={make.pending} onClick={() => make.run(id)}>
                {hasCueSecret ? "Make a new secret" : "Make a secret"}
              </Button>
              {hasCueSecret && "The earlier one then stops working."}
            </div>
          )}
          <Problem error={make.error} />
        </li>
        <li className="space-y-3">
          <p>Add a Webhook node to each agent, with the method POST, that credential and its address below.</p>
          {links.map(({ agentId, name, cueUrl, cuedAt }) => (
            <ToCopy
              key={agentId}
              label={name}
              value={cueUrl}
              hint={
                cuedAt ? (
                  <>
                    Last heard from <Time iso={cuedAt} />.
                  </>
                ) : (
                  "Not heard from yet."
                )
              }
            />
          ))}
        </li>
        <li>
          Publish the agent. The payload can stay empty. If Dograh reaches Regraft at another address, use that one.
        </li>
      </ol>
    </Dialog>
  );
}
