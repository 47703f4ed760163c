import { type ReactNode, useState } from "react";
import { addCallsAction } from "@/app/actions/agents";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import { CallsDrop } from "./calls-drop";
import { UploadReport, upload } from "./upload";

export function AddCallsDialog({ agentId, onClose }: { agentId: string; onClose(): void }): ReactNode {
  const [files, setFiles] = useState<File[]>([]);
  const add = useAction(
    (calls: File[]) => upload({ calls }, (sent) => addCallsAction({ agentId, sent })),
    () => setFiles([]),
  );
  return (
    <Dialog title="Add calls" onClose={onClose}>
      <CallsDrop label="Calls" files={files} onChange={setFiles} />
      <Problem error={add.error} />
      {add.done && <UploadReport report={add.done.value} />}
      <div className="flex justify-end gap-2">
        <Button onClick={onClose}>{add.done ? "Done" : "Cancel"}</Button>
        <Button look="primary" disabled={files.length === 0} pending={add.pending} onClick={() => add.run(files)}>
          Add and check
        </Button>
      </div>
    </Dialog>
  );
}
