import type { ReactNode } from "react";
import { SIGNED_OUT } from "@/components/data/use-view";
import { Notice } from "@/components/ui/notice";
import { uploadSizeProblem } from "@/lib/base/limits";
import { counted } from "@/lib/base/wording";
import type { Added } from "@/lib/features/agents/add-files";
import type { Sent } from "@/lib/features/agents/uploads";
import type { ActionResult } from "@/lib/server/request";

export const KNOWLEDGE_HINT = "Markdown, text, CSV, TSV, Excel, JSON, HTML, Word or PDF.";

/** Sends files by field, then runs the action. A browser will not read a file that was edited after it was chosen. */
export async function upload<Value>(
  fields: Record<string, File[]>,
  action: (sent: Sent) => Promise<ActionResult<Value>>,
): Promise<ActionResult<Value>> {
  const all = Object.values(fields).flat();
  const error = uploadSizeProblem(all);
  if (error) return { error };
  for (const file of all) {
    if (!(await isReadable(file))) {
      return { error: `${file.name}: this is a folder, or it changed after it was chosen. Choose the file again.` };
    }
  }
  const sent: Sent = {};
  for (const [field, files] of Object.entries(fields)) {
    for (const file of files) {
      const response = await fetch("/api/uploads", { method: "PUT", body: file });
      if (response.status === 401) return { error: SIGNED_OUT };
      if (!response.ok) return { error: `${file.name}: ${await response.text()}` };
      sent[field] = [...(sent[field] ?? []), { id: await response.text(), name: file.name }];
    }
  }
  return action(sent);
}

function isReadable(file: File): Promise<boolean> {
  return file
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => true,
      () => false,
    );
}

export function UploadReport({ report: { added, duplicates, skipped, problems } }: { report: Added }): ReactNode {
  return (
    <Notice tone={skipped > 0 ? "warn" : "good"}>
      <p role="status">
        Added {counted(added, "call")}.
        {duplicates > 0 && ` ${counted(duplicates, "call was", "calls were")} already here.`}
        {skipped > 0 && ` Skipped ${counted(skipped, "call")}:`}
      </p>
      <ul className="mt-1 max-h-64 list-disc space-y-1 overflow-y-auto pl-4 text-muted empty:hidden">
        {[...new Set(problems)].map((problem) => (
          <li key={problem}>{problem}</li>
        ))}
        {skipped > problems.length && <li>and {counted(skipped - problems.length, "other")}</li>}
      </ul>
    </Notice>
  );
}
