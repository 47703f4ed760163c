import { type ReactNode, useState } from "react";
import { importScenariosAction } from "@/app/actions/tests";
import { upload } from "@/components/agents/upload";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { FileDrop } from "@/components/ui/file-drop";
import { Problem } from "@/components/ui/notice";
import { RadioList } from "@/components/ui/radio-list";
import { useToast } from "@/components/ui/toast";
import { counted } from "@/lib/base/wording";

export function ImportDialog({ agentId, onClose }: { agentId: string; onClose(): void }): ReactNode {
  const toast = useToast();
  const [files, setFiles] = useState<File[]>([]);
  const [others, setOthers] = useState<"keep" | "remove">("keep");
  const send = useAction(
    (scenarios: File[]) => upload({ scenarios }, (sent) => importScenariosAction({ agentId, sent, others })),
    ({ added, replaced, removed }) => {
      toast(
        `Imported ${counted(added + replaced, "scenario")}.${removed > 0 ? ` Deleted ${counted(removed, "other")}.` : ""}`,
      );
      onClose();
    },
  );
  return (
    <Dialog title="Import scenarios" onClose={onClose}>
      <FileDrop
        label="File of scenarios"
        hint="The JSON that Export gives, and that regraft test takes."
        files={files}
        onChange={setFiles}
      />
      <RadioList<typeof others>
        label="The scenarios that are here"
        value={others}
        onChange={setOthers}
        options={[
          ["keep", "Add to those that are here", "One with the same name is replaced."],
          ["remove", "Replace them all", "Those that the file lacks are deleted."],
        ]}
      />
      <Problem error={send.error} />
      <DialogButtons onCancel={onClose}>
        <Button look="primary" disabled={files.length === 0} pending={send.pending} onClick={() => send.run(files)}>
          Import
        </Button>
      </DialogButtons>
    </Dialog>
  );
}
