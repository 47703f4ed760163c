import { type ReactNode, useState } from "react";
import { removeDocumentAction, saveDocumentsAction } from "@/app/actions/knowledge";
import { KNOWLEDGE_HINT, upload } from "@/components/agents/upload";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { FileDrop } from "@/components/ui/file-drop";
import { Problem } from "@/components/ui/notice";
import { RadioList } from "@/components/ui/radio-list";
import { KNOWLEDGE_EXTENSIONS } from "@/lib/engine/knowledge/formats/extensions";
import type { KnowledgeChange } from "@/lib/features/agents/change-knowledge";

export type DocumentTask = { kind: "add"; name?: undefined } | { kind: "replace" | "remove"; name: string };

type Reason = "changed" | "corrected";

const VERBS = { add: "Add", replace: "Replace", remove: "Remove" };

const REASONS: Record<DocumentTask["kind"], [Reason, string, string][]> = {
  add: [
    ["corrected", "These facts were already true", "Past calls are checked against them too."],
    ["changed", "These facts are new", "Earlier calls are not checked against them."],
  ],
  replace: [
    ["changed", "The facts changed", "Earlier calls keep the old version, so an old price stays right."],
    ["corrected", "The file had a mistake", "Calls that used the old version are checked again."],
  ],
  remove: [
    ["changed", "It no longer applies", "Earlier calls are still checked against it."],
    ["corrected", "It was added by mistake", "Calls that used this version are checked again without it."],
  ],
};

type Props = { agentId: string; task: DocumentTask; names: string[]; onClose(change: KnowledgeChange | null): void };

export function DocumentDialog({ agentId, task, names, onClose }: Props): ReactNode {
  const [files, setFiles] = useState<File[]>([]);
  const [chosen, setChosen] = useState<Reason | null>(null);
  const [time, setTime] = useState("");
  const namesakes = task.kind === "add" ? files.filter(({ name }) => names.includes(name)) : [];
  const kind = namesakes.length > 0 ? "replace" : task.kind;
  // Only the person knows why a document changed, and a wrong guess rewrites past verdicts.
  const reason = chosen ?? (kind === "add" ? "corrected" : null);
  const save = useAction((why: Reason) => {
    const since = why === "corrected" ? null : time ? new Date(time).toISOString() : "now";
    if (task.kind === "remove") return removeDocumentAction({ agentId, name: task.name, since });
    return upload({ documents: files }, (sent) => saveDocumentsAction({ agentId, sent, since, replaces: task.name }));
  }, onClose);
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
      <RadioList label="Reason" options={REASONS[kind]} value={reason} onChange={setChosen} />
      {reason === "changed" && (
        <label className="block">
          <span className="caption">Since (empty means now)</span>
          <input
            type="datetime-local"
            max="9999-12-31T23:59"
            className="field mt-1.5"
            value={time}
            onChange={({ target }) => setTime(target.value)}
          />
        </label>
      )}
      <Problem error={save.error} />
      <div className="flex items-center justify-end gap-2">
        <span className="mr-auto text-[13px] text-muted">
          {lacksFile ? "Choose a file first." : !reason && "Choose a reason first."}
        </span>
        <Button onClick={() => onClose(null)}>Cancel</Button>
        <Button
          look="primary"
          disabled={lacksFile || !reason}
          pending={save.pending}
          onClick={() => reason && save.run(reason)}
        >
          {VERBS[kind]}
        </Button>
      </div>
    </Dialog>
  );
}
