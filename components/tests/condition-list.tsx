import type { ReactNode } from "react";
import { MAX_LINE_LENGTH } from "@/lib/base/limits";
import type { Condition } from "@/lib/engine/workflow/conditions";
import type { ScenarioView } from "@/lib/features/tests/form-views";
import { EditableList } from "./editable-list";

const KINDS = {
  node: "The call reaches the node",
  edge: "The call takes the edge",
  tool: "The agent uses the tool",
  variable: "It extracts the variable",
  question: "A model judge says yes to",
};

type Kind = keyof typeof KINDS;

const conditionOf = (kind: string, value: string): Condition => ({ [kind]: value }) as Condition;

type Props = {
  title: string;
  conditions: Condition[];
  choices: ScenarioView["choices"];
  onChange(conditions: Condition[]): void;
};

export function ConditionList({ title, conditions, choices, onChange }: Props): ReactNode {
  return (
    <EditableList title={title} noun="condition" items={conditions} blank={conditionOf("node", "")} onChange={onChange}>
      {(condition, change, label) => {
        const [kind, value] = Object.entries(condition)[0] as [Kind, string];
        const field = {
          required: true,
          className: "field",
          "aria-label": `Subject of ${label}`,
          value,
          onChange: ({ target }: { target: { value: string } }) => change(conditionOf(kind, target.value)),
        };
        return (
          <>
            <select
              aria-label={`Kind of ${label}`}
              className="field"
              value={kind}
              onChange={({ target }) => change(conditionOf(target.value, ""))}
            >
              {Object.entries(KINDS).map(([each, text]) => (
                <option key={each} value={each}>
                  {text}
                </option>
              ))}
            </select>
            {kind === "question" ? (
              <input {...field} maxLength={MAX_LINE_LENGTH} placeholder="Did the caller get a time that suits them?" />
            ) : (
              <select {...field}>
                {/* A file may name a node by its name, and a later version may lack what was chosen. */}
                {!choices[kind].some(([each]) => each === value) && (
                  <option value={value}>
                    {value || (choices[kind].length > 0 ? "Choose…" : "This agent has none")}
                  </option>
                )}
                {choices[kind].map(([each, text]) => (
                  <option key={each} value={each}>
                    {text}
                  </option>
                ))}
              </select>
            )}
          </>
        );
      }}
    </EditableList>
  );
}
