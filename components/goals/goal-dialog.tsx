import type { ReactNode } from "react";
import { useState } from "react";
import { saveGoalAction } from "@/app/actions/goals";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Labelled } from "@/components/ui/fields";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { Problem } from "@/components/ui/notice";
import { LIMITS } from "@/lib/base/limits";
import type { Goal } from "@/lib/engine/workflow/goals";
import type { ConditionChoices } from "@/lib/features/shared/condition-choices";

import { ConditionField, conditionOf } from "./condition-field";

type Props = { agentId: string; goal?: Goal; onClose(): void };

function GoalForm({ agentId, goal, choices, onClose }: Props & { choices: ConditionChoices }): ReactNode {
  const [name, setName] = useState(goal?.name ?? "");
  const [met, setMet] = useState(goal?.met ?? conditionOf(choices.tool[0] ? "tool" : "node"));
  const [after, setAfter] = useState(goal?.after);
  const save = useAction(saveGoalAction, onClose);
  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        const written = { name, ...(after && { after }), met };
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
      <fieldset className="min-w-0 space-y-2">
        <legend className="font-medium">Met when</legend>
        <ConditionField label="Met when" choices={choices} condition={met} onChange={setMet} />
      </fieldset>
      <fieldset className="min-w-0 space-y-2">
        <legend className="font-medium">Applies when</legend>
        <ConditionField
          label="Applies when"
          choices={choices}
          condition={after}
          onChange={setAfter}
          none={{ text: "Always", onChoose: () => setAfter(undefined) }}
        />
      </fieldset>
      {[met, after].some((each) => each && "question" in each) && (
        <p className="text-[13px] text-muted">
          Questions take one more request to the judge model for each call that it reads.
        </p>
      )}
      <Problem error={save.error} />
      <DialogButtons onCancel={onClose}>
        <Button type="submit" look="primary" pending={save.pending}>
          Save goal
        </Button>
      </DialogButtons>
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
