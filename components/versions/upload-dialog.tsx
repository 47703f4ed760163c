import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";

type Props = {
  files: string[];
  label: string;
  pending: boolean;
  error: string | null;
  onPromote(documentIds: string[]): void;
  onClose(): void;
};

/** Asks for Dograh's id of each document that the patch waits for. */
export function UploadDialog({ files, label, pending, error, onPromote, onClose }: Props): ReactNode {
  const [ids, setIds] = useState(files.map(() => ""));
  return (
    <Dialog title="Upload to Dograh first" onClose={onClose}>
      <p className="text-muted">
        This patch looks answers up in knowledge that Dograh is not known to have. Upload each file to Dograh's
        Knowledge Base and enter its <code>document_uuid</code>. Neither Regraft nor Dograh checks that it exists, and
        with a wrong one the lookup finds nothing.
      </p>
      {files.map((file, index) => (
        <label key={file} className="block">
          <span className="caption">Dograh's UUID for {file}</span>
          <input
            className="field mt-1.5 font-mono"
            placeholder="xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
            spellCheck={false}
            value={ids[index]}
            onChange={({ target }) => setIds(ids.with(index, target.value))}
          />
        </label>
      ))}
      <Problem error={error} />
      <DialogButtons onCancel={onClose}>
        <Button look="primary" pending={pending} onClick={() => onPromote(ids)}>
          {label}
        </Button>
      </DialogButtons>
    </Dialog>
  );
}
