import { type ReactNode, useState } from "react";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/fields";
import { Problem } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import type { ActionResult } from "@/lib/server/request";

type Props = {
  label: string;
  hint: string;
  value: string;
  allowed: boolean;
  onSave(text: string): Promise<ActionResult<void>>;
};

/** One line of text with its own Save. What is typed stays until it is saved. */
export function SavedField({ label, hint, value, allowed, onSave }: Props): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const toast = useToast();
  const save = useAction(onSave, () => {
    setTyped(null);
    toast("Saved.");
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        save.run(typed ?? value);
      }}
    >
      <Field
        label={label}
        hint={hint}
        disabled={!allowed}
        value={typed ?? value}
        onChange={({ target }) => setTyped(target.value)}
      >
        {allowed && (
          <Button
            type="submit"
            aria-label={`Save the ${label.toLowerCase()}`}
            disabled={(typed ?? value) === value}
            pending={save.pending}
          >
            Save
          </Button>
        )}
      </Field>
      <div className="px-4 pb-4 empty:hidden">
        <Problem error={save.error} />
      </div>
    </form>
  );
}
