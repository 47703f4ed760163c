"use client";

import { type ReactNode, useState } from "react";
import { removeExamplesAction } from "@/app/actions/examples";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice, Problem } from "@/components/ui/notice";
import { useCan } from "./person";

function RemoveDialog({ onClose }: { onClose(): void }): ReactNode {
  // The page that is open may be about what has just gone, so the browser starts afresh.
  const remove = useAction<void, void>(async () => {
    const result = await removeExamplesAction();
    if ("error" in result) return result;
    location.assign("/");
    return new Promise(() => {});
  });
  return (
    <Dialog title="Remove the sample data" onClose={onClose}>
      <p className="text-muted">
        The made-up agents go, with their calls, their repairs and what memory learned from them. Your own agents stay
        as they are.
      </p>
      <Problem error={remove.error} />
      <div className="flex justify-end gap-2">
        <Button look="quiet" onClick={onClose}>
          Cancel
        </Button>
        <Button look="danger" pending={remove.pending} onClick={() => remove.run()}>
          Remove
        </Button>
      </div>
    </Dialog>
  );
}

/** `recordedWith` is the model that the agent's calls were recorded on, when the page is about one agent. */
export function SampleBanner({ recordedWith }: { recordedWith?: string }): ReactNode {
  const [asking, setAsking] = useState(false);
  const remove = useCan("administer", "everything") && (
    <button type="button" className="link -my-1 py-1 text-ink" onClick={() => setAsking(true)}>
      Remove sample data
    </button>
  );
  return (
    <>
      <Notice action={remove}>
        <b className="font-medium">Sample data.</b>{" "}
        {recordedWith
          ? `A made-up business, recorded by running ${recordedWith}. A repair that you start runs live.`
          : "This page includes made-up businesses."}
      </Notice>
      {asking && <RemoveDialog onClose={() => setAsking(false)} />}
    </>
  );
}
