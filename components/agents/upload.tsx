import type { ReactNode } from "react";
import { count } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import type { Added } from "@/lib/jobs/add-files";
import type { ActionResult } from "@/lib/server/request";
import { uploadSizeProblem } from "@/lib/server/upload-size";

export const CALLS_HINT = "Dograh runs or plain transcripts, as JSON or JSON Lines.";

/** Sends files by field. A browser will not read a file that was edited after it was chosen, so that is told apart. */
export async function upload(
  action: (form: FormData) => Promise<ActionResult<Added>>,
  fields: Record<string, (File | string)[]>,
): Promise<ActionResult<Added>> {
  const form = new FormData();
  for (const [field, entries] of Object.entries(fields)) {
    for (const entry of entries) {
      if (typeof entry !== "string" && !(await isReadable(entry))) {
        return { error: `${entry.name}: this is a folder, or it changed after it was chosen. Choose the file again.` };
      }
      form.append(field, entry);
    }
  }
  const error = uploadSizeProblem(form);
  return error ? { error } : action(form);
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
        Added {count(added, "call")}.{duplicates > 0 && ` ${count(duplicates, "call was", "calls were")} already here.`}
        {skipped > 0 && ` Skipped ${count(skipped, "call")}:`}
      </p>
      <ul className="mt-1 max-h-64 list-disc space-y-1 overflow-y-auto pl-4 text-muted empty:hidden">
        {[...new Set(problems)].map((problem) => (
          <li key={problem}>{problem}</li>
        ))}
        {skipped > problems.length && <li>and {count(skipped - problems.length, "other")}</li>}
      </ul>
    </Notice>
  );
}
