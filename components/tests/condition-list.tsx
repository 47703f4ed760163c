import type { ReactNode } from "react";
import { ConditionField, conditionOf } from "@/components/goals/condition-field";
import type { Condition } from "@/lib/engine/workflow/conditions";
import type { ConditionChoices } from "@/lib/features/shared/condition-choices";
import { EditableList } from "./editable-list";

type Props = {
  title: string;
  conditions: Condition[];
  choices: ConditionChoices;
  onChange(conditions: Condition[]): void;
};

export function ConditionList({ title, conditions, choices, onChange }: Props): ReactNode {
  return (
    <EditableList title={title} noun="condition" items={conditions} blank={conditionOf("node")} onChange={onChange}>
      {(condition, change, label) => (
        <ConditionField label={label} condition={condition} choices={choices} onChange={change} />
      )}
    </EditableList>
  );
}
