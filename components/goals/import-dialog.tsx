import type { ReactNode } from "react";
import { useState } from "react";
import { importGoalsAction } from "@/app/actions/goals";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { FileDrop } from "@/components/ui/file-drop";
import { Problem } from "@/components/ui/notice";

/** More than the most goals can fill, and less than an action takes. */
const MOST_BYTES = 500_000;

export function ImportDialog({ agentId, onClose }: { agentId: string; onClose(): void }): ReactNode {
  const [files, setFiles] = useState<File[]>([]);
  const [file] = files;
  const send = useAction(
    async (chosen: File) =>
      chosen.size > MOST_BYTES
        ? { error: `${chosen.name} is too large to be a list of goals.` }
        : importGoalsAction({ agentId, name: chosen.name, text: await chosen.text() }),
    onClose,
  );
  return (
    <Dialog title="Import goals" onClose={onClose}>
      <FileDrop
        label="Goals file"
        hint="As Export writes it. A goal replaces one of the same name, and the others stay."
        accept={[".json"]}
        files={files}
        onChange={setFiles}
      />
      <Problem error={send.error} />
      <DialogButtons onCancel={onClose}>
        <Button look="primary" disabled={!file} pending={send.pending} onClick={() => file && send.run(file)}>
          Import goals
        </Button>
      </DialogButtons>
    </Dialog>
  );
}
