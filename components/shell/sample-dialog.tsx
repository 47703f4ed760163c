"use client";

import type { ReactNode } from "react";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import type { ActionResult } from "@/lib/server/request";

type Props = { title: string; verb: string; act(): Promise<ActionResult<void>>; onClose(): void; children: ReactNode };

/** Asks before sample agents are deleted. */
export function SampleDialog({ title, verb, act, onClose, children }: Props): ReactNode {
  // The page that is open may be about what has just gone, so the browser starts afresh.
  const action = useAction<void, void>(async () => {
    const result = await act();
    if ("error" in result) return result;
    location.assign("/");
    return new Promise(() => {});
  });
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="text-muted">{children}</p>
      <Problem error={action.error} />
      <DialogButtons onCancel={onClose}>
        <Button look="danger" pending={action.pending} onClick={() => action.run()}>
          {verb}
        </Button>
      </DialogButtons>
    </Dialog>
  );
}
