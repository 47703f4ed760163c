import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import type { Stop } from "@/lib/features/release/stop";
import { Changes } from "./changes";
import { DraftQuestion } from "./draft-question";
import { List } from "./list";
import { UploadQuestion } from "./upload-question";
import type { Answering, Consent } from "./use-release";

type Question = { title: string; text: string; answer?: { label: string; consent: Consent } };

function questionOf(stop: Exclude<Stop, { kind: "draft" | "upload" }>): Question {
  switch (stop.kind) {
    case "moved":
      return {
        title: `v${stop.live} went live meanwhile`,
        text: `Nothing was changed. This is what differs from v${stop.from}, which this page showed as live.`,
      };
    case "keys":
      return {
        title: "A key would be lost",
        text: `Dograh never shows a key again, and cannot carry these over. v${stop.live} is still live. If you go on, they are left empty, and someone has to enter them in Dograh again. A reporting node is turned off until then.`,
        answer: { label: "Go on without these keys", consent: { dropKeys: true } },
      };
    case "costs":
      return {
        title: "This rollback comes at a cost",
        text: `Nothing was changed, and v${stop.live} is still live. You can go on in spite of this:`,
        answer: { label: "Roll back anyway", consent: { accepted: stop.costs } },
      };
  }
}

/** `failure` heads an error, and `whenMoved` is the way forward from a version that went live meanwhile. */
export type StopProps = {
  release: Answering;
  failure: string;
  whenMoved(live: number): ReactNode;
};

export function StopDialog({ release, failure, whenMoved }: StopProps): ReactNode {
  const { obstacle: stop, pending, goOn, close } = release;
  if (stop === null) return null;
  if (typeof stop === "string") {
    return (
      <Dialog title={failure} onClose={close}>
        <Problem error={stop} />
        <div className="flex justify-end gap-2">
          <Button onClick={close}>Cancel</Button>
          <Button onClick={() => goOn({})}>Try again</Button>
        </div>
      </Dialog>
    );
  }
  if (stop.kind === "draft") return <DraftQuestion stop={stop} release={release} />;
  if (stop.kind === "upload") return <UploadQuestion stop={stop} release={release} />;
  const { title, text, answer } = questionOf(stop);
  return (
    <Dialog title={title} onClose={close}>
      <p className="text-muted">{text}</p>
      {"changes" in stop ? (
        <Changes changes={stop.changes} />
      ) : (
        <List items={stop.kind === "keys" ? stop.places : stop.costs} />
      )}
      <div className="flex flex-wrap justify-end gap-2">
        <Button onClick={close}>Cancel</Button>
        {stop.kind === "moved" && whenMoved(stop.live)}
        {answer && (
          <Button look="primary" pending={pending} onClick={() => goOn(answer.consent)}>
            {answer.label}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
