import { Lock, LockOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { lockAction, unlockAction } from "@/app/actions/decisions";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Labelled } from "@/components/ui/fields";
import { Section } from "@/components/ui/headings";
import { LoadProblem, Problem } from "@/components/ui/notice";

export function LockedPassages({ agentId }: { agentId: string }): ReactNode {
  const locks = useView("locks", { agentId });
  const designs = useCan("design");
  const [text, setText] = useState("");
  const lock = useAction(lockAction, () => setText(""));
  const unlock = useAction(unlockAction);
  return (
    <Section title="Locked passages">
      <LoadProblem of={locks} />
      <div className="panel divide-y">
        {locks.data?.map(({ id, text, by }) => (
          <figure key={id} className="flex items-start gap-4 p-4">
            <div className="min-w-0 flex-1">
              <blockquote>{text}</blockquote>
              <p className="text-xs text-muted">Locked by {by}</p>
            </div>
            <Button disabled={!designs || unlock.pending} onClick={() => unlock.run({ agentId, id })}>
              <LockOpen /> Unlock
            </Button>
          </figure>
        ))}
        <form className="space-y-3 p-4" action={() => lock.run({ agentId, text })}>
          <Labelled
            label="Passage to lock"
            hint="Paste it from a prompt: an emergency script, say, or a legal notice. No patch may then change it, whoever writes the patch."
          >
            {(control) => (
              <textarea {...control} rows={2} value={text} onChange={({ target }) => setText(target.value)} />
            )}
          </Labelled>
          <Problem error={lock.error ?? unlock.error} />
          <Button type="submit" disabled={!designs || text.trim() === ""} pending={lock.pending}>
            <Lock /> Lock passage
          </Button>
        </form>
      </div>
    </Section>
  );
}
