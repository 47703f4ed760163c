import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { formatNumber } from "@/lib/base/wording";
import type { ShownCopy } from "@/lib/engine/knowledge/for-callers/shown-copy";
import type { Replaced, Stop } from "@/lib/features/release/stop";
import { List } from "./list";
import type { Answering } from "./use-release";

function Copy({ copy: { name, text, leftOut, moreLeftOut } }: { copy: ShownCopy }): ReactNode {
  return (
    <div className="space-y-2">
      <h3 className="font-semibold wrap-anywhere">{name}</h3>
      <textarea
        readOnly
        aria-label={name}
        value={text}
        className="field field-sizing-content h-auto max-h-72 py-2 text-[13px]"
      />
      {leftOut.length > 0 && (
        <div className="text-[13px] text-muted">
          Not for callers, and not uploaded:
          <List items={moreLeftOut > 0 ? [...leftOut, `and ${formatNumber(moreLeftOut)} more`] : leftOut} />
        </div>
      )}
    </div>
  );
}

function Replacing({ names, otherAgents }: Replaced): ReactNode {
  return (
    <>
      <p className="text-muted">
        It takes the place of {names.join(" and ")} on this agent's nodes, and is not replayed. The old copy stays in
        Dograh, so you can roll back.
        {otherAgents.length === 0 && " No other agent's live version uses it."}
      </p>
      {otherAgents.length > 0 && (
        <Notice tone="warn">
          These keep the old copy, and may give the same wrong answer:
          <List items={otherAgents} />
        </Notice>
      )}
    </>
  );
}

export function UploadQuestion({
  stop,
  release,
}: {
  stop: Extract<Stop, { kind: "upload" }>;
  release: Answering;
}): ReactNode {
  const { live, copies, replaces } = stop;
  const { pending, goOn, close } = release;
  return (
    <Dialog title="Callers could be told all of this" onClose={close}>
      <p className="text-muted">
        Regraft uploads this text to Dograh's Knowledge Base, waits until Dograh has processed it, and then publishes.
        To leave something out, mark it in the Knowledge tab first. v{live} is still live.
      </p>
      {copies.map((copy) => (
        <Copy key={copy.document} copy={copy} />
      ))}
      {replaces && <Replacing {...replaces} />}
      <DialogButtons onCancel={close}>
        <Button look="primary" pending={pending} onClick={() => goOn({ upload: copies.map(({ hash }) => hash) })}>
          Upload and publish
        </Button>
      </DialogButtons>
    </Dialog>
  );
}
