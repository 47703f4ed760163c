import clsx from "clsx";
import { FileText, Upload, X } from "lucide-react";
import { type DragEvent, type ReactNode, useId, useState } from "react";

type Props = {
  label: string;
  hint: string;
  multiple?: boolean;
  accept?: readonly string[];
  files: File[];
  onChange(files: File[]): void;
};

export function FileDrop({ label, hint, multiple, accept, files, onChange }: Props): ReactNode {
  const [over, setOver] = useState(false);
  const hintId = useId();

  /** A file chosen again replaces its earlier copy, as after correcting it. */
  function add(list: FileList | null): void {
    const chosen = [...(list ?? [])];
    if (chosen.length === 0) return;
    const names = new Set(chosen.map((file) => file.name));
    onChange(multiple ? [...files.filter((file) => !names.has(file.name)), ...chosen] : chosen.slice(0, 1));
  }

  function drag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") add(event.dataTransfer.files);
  }

  return (
    <div className={clsx("panel border-dashed transition", over ? "border-accent bg-accent/5" : "border-line-strong")}>
      <label
        onDragOver={drag}
        onDragLeave={drag}
        onDrop={drag}
        className="flex cursor-pointer items-center gap-4 rounded-xl p-4 outline-info hover:bg-raised/50 has-focus-visible:outline-2"
      >
        <span className="rounded-lg border bg-raised p-2.5 text-muted">
          <Upload />
        </span>
        <span>
          <span className="block font-medium">{label}</span>
          <span id={hintId} className="text-[13px] text-muted">
            {hint}
          </span>
        </span>
        <input
          type="file"
          className="sr-only"
          aria-label={label}
          aria-describedby={hintId}
          multiple={multiple}
          accept={accept?.join()}
          onChange={({ target }) => {
            add(target.files);
            target.value = "";
          }}
        />
      </label>
      <ul className="flex max-h-40 flex-wrap gap-1.5 overflow-y-auto px-4 pb-4 empty:hidden">
        {files.map((file) => (
          <li
            key={file.name}
            className="flex min-w-0 items-center gap-1.5 rounded-md border bg-raised pl-2 text-[13px]"
          >
            <FileText className="text-muted" />
            <span className="truncate">{file.name}</span>
            <button
              type="button"
              aria-label={`Remove ${file.name}`}
              className="p-1.5 text-muted hover:text-ink"
              onClick={() => onChange(files.filter((other) => other !== file))}
            >
              <X />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
