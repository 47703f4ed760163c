import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { WorkflowWarning } from "@/lib/engine/workflow/warnings";

export function WorkflowWarnings({ agentId, initial }: { agentId: string; initial: WorkflowWarning[] }): ReactNode {
  const warnings = useView("warnings", { id: agentId }, { initial }).data;
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warn">
      <details open>
        <summary className="font-medium">{counted(warnings.length, "warning")} about the workflow</summary>
        <ul
          aria-label="Warnings about the workflow"
          className="mt-1 max-h-32 list-disc space-y-0.5 overflow-y-auto pl-4 text-muted"
        >
          {warnings.map(({ node, message }) => (
            <li key={`${node} ${message}`}>{message}</li>
          ))}
        </ul>
      </details>
    </Notice>
  );
}
