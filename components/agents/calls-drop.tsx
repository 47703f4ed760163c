import type { ReactNode } from "react";
import { FileDrop } from "@/components/ui/file-drop";
import { CALL_FORMS } from "@/lib/engine/calls/call-forms";

const HINT = "Dograh runs, or transcripts as text, CSV or JSON.";

type Props = { label: string; more?: string; files: File[]; onChange(files: File[]): void };

export function CallsDrop({ more = "", ...drop }: Props): ReactNode {
  return (
    <div className="space-y-1.5">
      <FileDrop {...drop} hint={`${HINT} ${more}`} multiple />
      <div className="flex flex-wrap items-baseline gap-x-4 px-1 text-[13px]">
        <span className="text-muted">Formats for calls:</span>
        {CALL_FORMS.map(({ name, file, example }) => (
          <details key={name} name="call-form" className="min-w-0 open:order-last open:basis-full">
            <summary className="py-1">{name}</summary>
            <figure className="panel p-3">
              <figcaption className="caption">{file}</figcaption>
              <pre className="mt-1 text-xs whitespace-pre-wrap wrap-anywhere">{example}</pre>
            </figure>
          </details>
        ))}
      </div>
    </div>
  );
}
