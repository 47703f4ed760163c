import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import type { Stop } from "@/lib/features/release/stop";
import { Changes } from "./changes";
import type { Consent, Releasing } from "./use-release";

type Question = { title: string; text: string; answer?: { label: string; consent: Consent } };

function questionOf(stop: Stop): Question {
  switch (stop.kind) {
    case "moved":
      return {
        title: `v${stop.live} went live meanwhile`,
        text: `Nothing was changed. This is what differs from v${stop.from}, which this page showed as live.`,
      };
    case "draft":
      return {
        title: "Someone has a draft in Dograh",
        text: `Dograh keeps one draft, and publishing goes through it. Regraft can save the draft below, publish without it, and put it back. The draft will not hold this release, so publishing it later would undo it. v${stop.live} is still live.`,
        answer: { label: "Publish, and put the draft back", consent: { keepDraft: true } },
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
  release: Omit<Releasing<unknown>, "run">;
  failure: string;
  whenMoved(live: number): ReactNode;
};

export function StopDialog({
  release: { obstacle: stop, pending, goOn, close },
  failure,
  whenMoved,
}: StopProps): ReactNode {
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
  const { title, text, answer } = questionOf(stop);
  return (
    <Dialog title={title} onClose={close}>
      <p className="text-muted">{text}</p>
      {"changes" in stop ? (
        <Changes changes={stop.changes} />
      ) : (
        <ul className="list-disc pl-5">
          {(stop.kind === "keys" ? stop.places : stop.costs).map((item) => (
            <li key={item}>{item}</li>
          ))}
        </ul>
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
