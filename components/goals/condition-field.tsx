import type { ReactNode } from "react";
import { MAX_LINE_LENGTH } from "@/lib/base/limits";
import type { Condition } from "@/lib/engine/workflow/conditions";
import type { ConditionChoices } from "@/lib/features/shared/condition-choices";

const KINDS = {
  tool: "A tool succeeds",
  node: "The call reaches a node",
  edge: "The call takes an edge",
  variable: "A variable is collected",
  question: "The judge says yes to",
};

/** The server checks that it is one. */
export const conditionOf = (kind: string, value = ""): Condition => ({ [kind]: value }) as Condition;

type Props = {
  /** Tells its two controls apart from those of other conditions. */
  label: string;
  condition: Condition | undefined;
  choices: ConditionChoices;
  onChange(condition: Condition): void;
  /** For a condition that may be left out. */
  none?: { text: string; onChoose(): void };
};

/** The kind of a condition, and what it is about. */
export function ConditionField({ label, condition, choices, onChange, none }: Props): ReactNode {
  const [kind = "", value = ""] = Object.entries(condition ?? {})[0] ?? [];
  const options = choices[kind as keyof ConditionChoices] as ConditionChoices["node"] | undefined;
  const field = {
    required: true,
    className: "field",
    "aria-label": `Subject of ${label}`,
    value,
    onChange: ({ target }: { target: { value: string } }) => onChange(conditionOf(kind, target.value)),
  };
  return (
    <>
      <select
        aria-label={`Kind of ${label}`}
        className="field"
        value={kind}
        onChange={({ target }) => (target.value ? onChange(conditionOf(target.value)) : none?.onChoose())}
      >
        {none && <option value="">{none.text}</option>}
        {Object.entries(KINDS).map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
      {kind === "question" && (
        <input
          {...field}
          pattern=".*\S.*"
          maxLength={MAX_LINE_LENGTH}
          placeholder="Did the caller get a time that suits them?"
        />
      )}
      {options && (
        <select {...field}>
          {/* A file may name a node by its name, and a later version may lack what was chosen. */}
          {!options.some(([each]) => each === value) && (
            <option value={value}>{value || (options.length > 0 ? "Choose…" : "This agent has none")}</option>
          )}
          {options.map(([each, text]) => (
            <option key={each} value={each}>
              {text}
            </option>
          ))}
        </select>
      )}
    </>
  );
}
