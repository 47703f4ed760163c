import type { ReactNode } from "react";
import { Labelled } from "@/components/ui/fields";
import { MAX_LINE_LENGTH } from "@/lib/base/limits";
import type { Condition } from "@/lib/engine/workflow/conditions";
import type { Choices } from "@/lib/features/goals/choices";

/** A condition as the form holds it. An empty `kind` is none. */
export type Draft = { kind: string; value: string };

const KINDS = {
  tool: { label: "A tool succeeds", picks: "Tool" },
  node: { label: "The call reaches a node", picks: "Node" },
  variable: { label: "A variable is collected", picks: "Variable" },
} satisfies Record<keyof Choices, unknown>;

export function draftOf(condition?: Condition): Draft {
  const [kind = "", value = ""] = Object.entries(condition ?? {})[0] ?? [];
  return { kind, value };
}

/** The server checks that it is one. */
export const conditionOf = ({ kind, value }: Draft): Condition => ({ [kind]: value }) as Condition;

type Props = { label: string; none?: string; choices: Choices; draft: Draft; onChange(draft: Draft): void };

export function ConditionField({ label, none, choices, draft: { kind, value }, onChange }: Props): ReactNode {
  const kinds = (Object.keys(KINDS) as (keyof Choices)[]).filter((each) => choices[each].length > 0 || each === kind);
  const picked = kinds.find((each) => each === kind);
  const options = picked ? choices[picked] : [];
  const setValue = ({ target }: { target: { value: string } }): void => onChange({ kind, value: target.value });
  return (
    <div className="space-y-2">
      <Labelled label={label}>
        {(control) => (
          <select {...control} value={kind} onChange={({ target }) => onChange({ kind: target.value, value: "" })}>
            {none && <option value="">{none}</option>}
            {kinds.map((each) => (
              <option key={each} value={each}>
                {KINDS[each].label}
              </option>
            ))}
            {kind === "edge" && <option value="edge">The call takes the edge {value}</option>}
            <option value="question">The judge says yes to a question</option>
          </select>
        )}
      </Labelled>
      {picked && (
        <select
          required
          aria-label={`${label}: ${KINDS[picked].picks}`}
          className="field"
          value={value}
          onChange={setValue}
        >
          <option value="">Choose a {picked}</option>
          {/* A goal from a file may go by a node's name, and a later version may lack what it names. */}
          {value && !options.some(([each]) => each === value) && <option>{value}</option>}
          {options.map(([each, text]) => (
            <option key={each} value={each}>
              {text}
            </option>
          ))}
        </select>
      )}
      {kind === "question" && (
        <>
          <input
            required
            pattern=".*\S.*"
            aria-label={`${label}: Question`}
            className="field"
            maxLength={MAX_LINE_LENGTH}
            placeholder="Did the caller get a time that suits them?"
            value={value}
            onChange={setValue}
          />
          <p className="text-[13px] text-muted">
            Questions take one more request to the judge model for each call that it reads.
          </p>
        </>
      )}
    </div>
  );
}
