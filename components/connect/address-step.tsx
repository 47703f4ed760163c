"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { addConnectionAction, testDograhAction } from "@/app/actions/dograh";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Labelled, useFields } from "@/components/ui/fields";
import { Notice, Problem } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import { counted } from "@/lib/base/wording";
import type { ConnectionView } from "@/lib/features/sync/connections-view";
import { Step } from "./step";

export const READ_ONLY_HINT = "Regraft checks calls and finds repairs, but never changes anything in Dograh.";

export const agentsStepOf = (connection: string): string => `/connect?connection=${connection}&step=agents`;

export function AddressStep({ known }: { known: ConnectionView[] }): ReactNode {
  const { values, bind } = useFields({ url: "", key: "" });
  const [readOnly, setReadOnly] = useState(false);
  const router = useRouter();
  const [tested, setTested] = useState("");
  const test = useAction(testDograhAction);
  const add = useAction(addConnectionAction, ({ connectionId }) => router.push(agentsStepOf(connectionId)));
  const passed = tested === JSON.stringify(values) ? test.done?.value : undefined;
  return (
    <Step at="Connect" title="Where is your Dograh?" about="Regraft reads your agents and their calls through its API.">
      {known.map(({ id, url }) => (
        <Notice key={id}>
          {url} is already connected.{" "}
          <Link className="link" href={agentsStepOf(id)}>
            Choose agents from it
          </Link>
        </Notice>
      ))}
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          setTested(JSON.stringify(values));
          test.run(values);
        }}
      >
        <div className="panel space-y-4 p-4">
          <Labelled label="Address" hint="The address of Dograh's API. On your own server it usually ends in :8000.">
            {(control) => (
              <input {...control} {...bind("url")} required spellCheck={false} placeholder="http://localhost:8000" />
            )}
          </Labelled>
          <Labelled label="API key" hint="Make one in Dograh. Regraft stores it encrypted, and never shows it again.">
            {(control) => <input {...control} {...bind("key")} required type="password" autoComplete="new-password" />}
          </Labelled>
          <Switch label="Read-only" hint={READ_ONLY_HINT} checked={readOnly} onChange={setReadOnly} />
        </div>
        <Problem error={test.error ?? add.error} />
        <div role="status" className="space-y-2">
          {passed && <Notice tone="good">Found {counted(passed.found, "agent")}.</Notice>}
          {passed?.connectedAt && (
            <Notice>
              This Dograh is already connected, at {passed.connectedAt}. Continue gives that connection this address and
              key.
            </Notice>
          )}
          {passed?.newer && <Notice tone="warn">{passed.newer}</Notice>}
        </div>
        <div className="flex justify-end gap-2">
          <Button type="submit" look={passed ? "plain" : "primary"} pending={test.pending}>
            Test connection
          </Button>
          {passed && (
            <Button
              look="primary"
              autoFocus
              pending={add.pending || add.done !== null}
              onClick={() => add.run({ ...values, readOnly })}
            >
              Continue
            </Button>
          )}
        </div>
      </form>
    </Step>
  );
}
