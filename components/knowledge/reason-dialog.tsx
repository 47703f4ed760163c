import type { ReactNode } from "react";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import type { KnowledgeChange } from "@/lib/features/agents/document-dates";
import type { ActionResult } from "@/lib/server/request";
import { useReason } from "./use-reason";

type Props = {
  title: string;
  kind: Parameters<typeof useReason>[0];
  saved?: string | null;
  save(since: string | null): Promise<ActionResult<KnowledgeChange>>;
  onClose(change: KnowledgeChange | null): void;
};

export function ReasonDialog({ title, kind, saved, save, onClose }: Props): ReactNode {
  const { since, fields } = useReason(kind, saved);
  const saving = useAction(save, onClose);
  return (
    <Dialog title={title} onClose={() => onClose(null)}>
      {fields}
      <Problem error={saving.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={() => onClose(null)}>Cancel</Button>
        <Button
          look="primary"
          disabled={since === undefined}
          pending={saving.pending}
          onClick={() => saving.run(since ?? null)}
        >
          Save
        </Button>
      </div>
    </Dialog>
  );
}
