import { type ReactNode, useState } from "react";
import { chooseAction } from "@/app/actions/knowledge";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import type { Choice } from "@/lib/engine/knowledge/choices";
import { LINES } from "@/lib/engine/knowledge/table";

export type Correction = Extract<Choice, { kind: "cell" }>;

export function CorrectDialog({
  agentId,
  cell,
  onClose,
}: {
  agentId: string;
  cell: Correction;
  onClose(): void;
}): ReactNode {
  const [typed, setTyped] = useState(cell.value);
  const save = useAction(chooseAction, onClose);
  const value = typed.trim();
  return (
    <Dialog
      title={cell.table === LINES ? "Correct this line" : `Correct ${cell.column} of ${cell.row}`}
      onClose={onClose}
    >
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          save.run({ agentId, choice: { ...cell, value }, undo: value === cell.was });
        }}
      >
        <p className="wrap-anywhere">
          <span className="caption block">The file says</span>
          {cell.was || "Nothing"}
        </p>
        <label className="block">
          <span className="caption">It should say</span>
          <input className="field mt-1.5" value={typed} onChange={({ target }) => setTyped(target.value)} />
        </label>
        <p className="text-[13px] text-muted">
          Past calls are checked against this too, so for a price that has changed, replace the document instead. An
          agent that looks this file up still reads the original.
        </p>
        <Problem error={save.error} />
        <DialogButtons onCancel={onClose}>
          <Button type="submit" look="primary" disabled={value === cell.value} pending={save.pending}>
            Save
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}
