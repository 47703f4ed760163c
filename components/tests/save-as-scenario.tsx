import { FlaskConical } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { saveConversationAction } from "@/app/actions/tests";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Labelled } from "@/components/ui/fields";
import { Problem } from "@/components/ui/notice";
import { RadioList } from "@/components/ui/radio-list";
import { LIMITS } from "@/lib/base/limits";

type Source = { callId: number } | { agentId: string; askId: string; side: "live" | "patched" };

/** `name` is offered as the scenario's. */
type Props = { source: Source; name: string };

export const CALLER_FORMS: [value: "says" | "caller", title: string, hint: string][] = [
  ["says", "Fixed lines", "The caller says the same lines in order, whatever the agent says."],
  [
    "caller",
    "Simulated caller",
    "A model plays the caller from a brief, answers what is asked, and varies from try to try.",
  ],
];

function SaveDialog({ source, name: offered, onClose }: Props & { onClose(): void }): ReactNode {
  const router = useRouter();
  const [name, setName] = useState(offered.slice(0, LIMITS.nameLength));
  const [form, setForm] = useState<"says" | "caller">("says");
  const save = useAction(saveConversationAction, (path) => router.push(path));
  return (
    <Dialog title="Save as scenario" onClose={onClose}>
      <form className="space-y-4" action={() => save.run({ ...source, name, form })}>
        <Labelled label="Name">
          {(control) => (
            <input
              {...control}
              required
              maxLength={LIMITS.nameLength}
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
          )}
        </Labelled>
        <RadioList label="The caller" options={CALLER_FORMS} value={form} onChange={setForm} />
        <p className="text-[13px] text-muted">
          It expects what this conversation got done, and you can add to that next. Deleting a call also deletes the
          scenarios that came from it.
        </p>
        <Problem error={save.error} />
        <DialogButtons onCancel={onClose}>
          <Button type="submit" look="primary" pending={save.pending || save.done !== null}>
            Save
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}

export function SaveAsScenario(props: Props): ReactNode {
  const [open, setOpen] = useState(false);
  if (!useCan("design")) return null;
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <FlaskConical /> Save as scenario
      </Button>
      {open && <SaveDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
