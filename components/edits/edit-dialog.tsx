import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { replayEditAction } from "@/app/actions/evidence";
import { upload } from "@/components/agents/upload";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { FileDrop } from "@/components/ui/file-drop";
import { Problem } from "@/components/ui/notice";

export function EditDialog({ agentId, onClose }: { agentId: string; onClose(): void }): ReactNode {
  const router = useRouter();
  const [files, setFiles] = useState<File[]>([]);
  const replay = useAction(
    (workflow: File[]) => upload({ workflow }, (sent) => replayEditAction({ agentId, sent })),
    (id) => router.push(`/edits/${id}`),
  );
  return (
    <Dialog title="Replay an edit" onClose={onClose}>
      <p className="text-muted">
        Past calls are replayed on your edit and on the live version. It passes if it breaks nothing and, while there
        are open failures, fixes one.
      </p>
      <FileDrop
        label="Edited export"
        hint="The JSON that Dograh's editor downloads."
        files={files}
        onChange={setFiles}
      />
      <Problem error={replay.error} />
      <DialogButtons onCancel={onClose}>
        <Button look="primary" disabled={files.length === 0} pending={replay.pending} onClick={() => replay.run(files)}>
          Start the replay
        </Button>
      </DialogButtons>
    </Dialog>
  );
}
