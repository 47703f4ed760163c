import { type ReactNode, useState } from "react";
import { removeDocumentAction, saveDocumentsAction } from "@/app/actions/knowledge";
import { KNOWLEDGE_HINT, upload } from "@/components/agents/upload";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { FileDrop } from "@/components/ui/file-drop";
import { Problem } from "@/components/ui/notice";
import { KNOWLEDGE_EXTENSIONS } from "@/lib/engine/knowledge/formats/extensions";
import type { KnowledgeChange } from "@/lib/features/agents/document-dates";
import { useReason } from "./use-reason";

export type DocumentTask = { kind: "add"; name?: undefined } | { kind: "replace" | "remove"; name: string };

const VERBS = { add: "Add", replace: "Replace", remove: "Remove" };

type Props = {
  agentId: string;
  task: DocumentTask;
  names: string[];
  onClose(change: KnowledgeChange | null, uploaded?: string): void;
};

export function DocumentDialog({ agentId, task, names, onClose }: Props): ReactNode {
  const [files, setFiles] = useState<File[]>([]);
  const namesakes = task.kind === "add" ? files.filter(({ name }) => names.includes(name)) : [];
  const kind = namesakes.length > 0 ? "replace" : task.kind;
  const reason = useReason(kind);
  const save = useAction(
    (since: string | null) => {
      if (task.kind === "remove") return removeDocumentAction({ agentId, name: task.name, since });
      return upload({ documents: files }, (sent) => saveDocumentsAction({ agentId, sent, since, replaces: task.name }));
    },
    (change) => onClose(change, files[0]?.name),
  );
  const lacksFile = task.kind !== "remove" && files.length === 0;
  return (
    <Dialog title={`${VERBS[task.kind]} ${task.name ?? "documents"}`} onClose={() => onClose(null)}>
      {task.kind !== "remove" && (
        <FileDrop
          label={task.kind === "add" ? "Documents" : "New file"}
          hint={KNOWLEDGE_HINT}
          accept={KNOWLEDGE_EXTENSIONS}
          multiple={task.kind === "add"}
          files={files}
          onChange={setFiles}
        />
      )}
      {namesakes.length > 0 && (
        <p className="text-[13px] text-warn">
          This makes a new version of {namesakes.map(({ name }) => name).join(", ")}.
        </p>
      )}
      {reason.fields}
      <Problem error={save.error} />
      <div className="flex items-center justify-end gap-2">
        <span className="mr-auto text-[13px] text-muted">
          {lacksFile ? "Choose a file first." : reason.since === undefined && "Choose a reason first."}
        </span>
        <Button onClick={() => onClose(null)}>Cancel</Button>
        <Button
          look="primary"
          disabled={lacksFile || reason.since === undefined}
          pending={save.pending}
          onClick={() => save.run(reason.since ?? null)}
        >
          {VERBS[kind]}
        </Button>
      </div>
    </Dialog>
  );
}
