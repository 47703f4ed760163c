import type { ReactNode } from "react";
import { useState } from "react";
import { decideRulesAction } from "@/app/actions/goals";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Labelled } from "@/components/ui/fields";
import { Problem } from "@/components/ui/notice";
import { nodeCalled } from "@/lib/base/wording";
import type { RuleRow } from "@/lib/features/goals/goals-view";
export function RuleDialog({ agentId, rule, onClose }: { agentId: string; rule: RuleRow; onClose(): void }): ReactNode {
  const [text, setText] = useState(rule.text);
  const save = useAction(decideRulesAction, onClose);
  const hint = `${rule.source ? `From ${nodeCalled(rule.node)}: “${rule.source}” ` : ""}If you reword it, its count of calls starts again.`;
  return (
    <Dialog title="Edit the rule" onClose={onClose}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          save.run({ agentId, keys: [rule.key], state: "kept", text });
        }}
      >
        <Labelled label="Rule" hint={hint}>
          {(control) => (
            <textarea
              {...control}
              rows={3}
              value={text}
              onChange={({ target }) => setText(target.value)}
              onKeyDown={(event) => {
                if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
                event.preventDefault();
                event.currentTarget.form?.requestSubmit();
              }}
            />
          )}
        </Labelled>
        <Problem error={save.error} />
        <DialogButtons onCancel={onClose}>
          <Button type="submit" look="primary" pending={save.pending}>
            Save and keep
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}
