import type { ReactNode } from "react";
import { useState } from "react";
import { saveGoalAction } from "@/app/actions/goals";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Labelled } from "@/components/ui/fields";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { Problem } from "@/components/ui/notice";
import { LIMITS } from "@/lib/base/limits";
import type { Goal } from "@/lib/engine/workflow/goals";
import type { Choices } from "@/lib/features/goals/choices";
import { ConditionField, conditionOf, draftOf } from "./condition-field";

type Props = { agentId: string; goal?: Goal; onClose(): void };

function GoalForm({ agentId, goal, choices, onClose }: Props & { choices: Choices }): ReactNode {
  const [name, setName] = useState(goal?.name ?? "");
  const [met, setMet] = useState(goal ? draftOf(goal.met) : { kind: choices.tool[0] ? "tool" : "node", value: "" });
  const [after, setAfter] = useState(draftOf(goal?.after));
  const save = useAction(saveGoalAction, onClose);
  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        const written = { name, ...(after.kind && { after: conditionOf(after) }), met: conditionOf(met) };
        save.run({ agentId, goal: written, replaces: goal?.name });
      }}
    >
      <Labelled label="Name">
        {(control) => (
          <input
            {...control}
            // biome-ignore lint/a11y/noAutofocus: the form arrives after its dialog has placed the focus
            autoFocus
            required
            pattern=".*\S.*"
            maxLength={LIMITS.nameLength}
            placeholder="Book an appointment"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        )}
      </Labelled>
      <ConditionField label="Met when" choices={choices} draft={met} onChange={setMet} />
      <ConditionField label="Applies when" none="Always" choices={choices} draft={after} onChange={setAfter} />
      <Problem error={save.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" look="primary" pending={save.pending}>
          Save goal
        </Button>
      </div>
    </form>
  );
}

export function GoalDialog(props: Props): ReactNode {
  const choices = useView("goalChoices", { agentId: props.agentId });
  return (
    <Dialog title={props.goal ? "Edit the goal" : "Write a goal"} onClose={props.onClose}>
      <LoadingPanel of={choices}>{(loaded) => <GoalForm {...props} choices={loaded} />}</LoadingPanel>
    </Dialog>
  );
}
