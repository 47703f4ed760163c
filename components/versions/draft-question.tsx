import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { Stop } from "@/lib/features/release/stop";
import { Changes } from "./changes";
import { List } from "./list";
import type { Answering } from "./use-release";

export function DraftQuestion({
  stop,
  release,
}: {
  stop: Extract<Stop, { kind: "draft" }>;
  release: Answering;
}): ReactNode {
  const { live, changes, others, carried, clashes } = stop;
  const { pending, goOn, close } = release;
  const applies = clashes.length === 0;
  return (
    <Dialog title="Someone has a draft in Dograh" onClose={close}>
      <p className="text-muted">
        Dograh keeps one draft, and publishing goes through it. Regraft saves the draft, publishes without it, and puts
        it back. v{live} is still live.
      </p>
      {!applies && (
        <Notice tone="warn">
          The draft also changes {clashes.join(" and ")}, so this release cannot be carried into it. Publishing the
          draft later would undo the release. The agent's page will say so until that is settled.
        </Notice>
      )}
      <section aria-label="What the draft changes" className="space-y-3">
        <h3 className="font-semibold">What the draft changes</h3>
        {(changes.length > 0 || others.length === 0) && <Changes changes={changes} />}
        <List items={others} />
      </section>
      {applies && (
        <section aria-label="What this release carries into it" className="space-y-3 border-t pt-4">
          <h3 className="font-semibold">What this release carries into it</h3>
          <p className="text-muted">Whoever has the draft open should reload Dograh's editor before saving again.</p>
          <Changes changes={carried} none="No prompt or route of the draft changes." />
        </section>
      )}
      <DialogButtons onCancel={close}>
        <Button
          look={applies ? undefined : "primary"}
          disabled={pending}
          pending={pending && !applies}
          onClick={() => goOn({ keepDraft: true })}
        >
          {applies ? "Publish only" : "Publish, and put the draft back"}
        </Button>
        {applies && (
          <Button look="primary" pending={pending} onClick={() => goOn({ carryIntoDraft: true })}>
            Publish, and update the draft
          </Button>
        )}
      </DialogButtons>
    </Dialog>
  );
}
