import { type ReactNode, useState } from "react";
import { setRetentionAction } from "@/app/actions/privacy";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/fields";
import { Section } from "@/components/ui/headings";
import { Problem } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { counted } from "@/lib/base/wording";

export function RetentionForm({ days }: { days: number | null }): ReactNode {
  const [typed, setTyped] = useState(String(days ?? ""));
  const [atStake, setAtStake] = useState(0);
  const toast = useToast();
  const save = useAction(setRetentionAction, (calls) => {
    setAtStake(calls);
    if (calls === 0) toast("Saved.");
  });
  const submit = (confirmed: boolean): void => save.run({ days: typed.trim() ? Number(typed) : null, confirmed });
  return (
    <Section
      title="Retention"
      about="An older call is deleted with everything derived from its words, even if it is pinned. It then no longer counts in wrong-answer rates, and no patch is replayed on it."
    >
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          submit(false);
        }}
      >
        <div className="panel">
          <Field
            label="Days to keep a call"
            hint="Leave it empty to keep calls until you delete them."
            inputMode="numeric"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        </div>
        <Problem error={save.error} />
        <Button type="submit" pending={save.pending}>
          Save retention
        </Button>
      </form>
      {atStake > 0 && (
        <Dialog title="Delete older calls?" onClose={() => setAtStake(0)}>
          <p>
            {counted(atStake, "call is", "calls are")} older than {counted(Number(typed), "day")}, and will be deleted
            within ten minutes. That cannot be undone.
          </p>
          <Problem error={save.error} />
          <div className="flex justify-end gap-2">
            <Button onClick={() => setAtStake(0)}>Cancel</Button>
            <Button look="danger" pending={save.pending} onClick={() => submit(true)}>
              Save and delete
            </Button>
          </div>
        </Dialog>
      )}
    </Section>
  );
}
