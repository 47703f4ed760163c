import type { ComponentProps, ReactNode } from "react";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Labelled } from "@/components/ui/fields";
import { Problem } from "@/components/ui/notice";
import type { ActionResult } from "@/lib/server/request";

type Props = {
  title: string;
  label: string;
  hint: string;
  input: ComponentProps<"input">;
  save(value: string): Promise<ActionResult<void>>;
  onClose(): void;
};

/** Asks for one value, and closes once it is saved. */
export function ValueDialog({ title, label, hint, input, save, onClose }: Props): ReactNode {
  const saving = useAction(save, onClose);
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          saving.run(String(new FormData(event.currentTarget).get("value")));
        }}
      >
        <Labelled label={label} hint={hint}>
          {(control) => <input {...control} {...input} name="value" required spellCheck={false} />}
        </Labelled>
        <Problem error={saving.error} />
        <DialogButtons onCancel={onClose}>
          <Button type="submit" look="primary" pending={saving.pending}>
            Save
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}
