import type { ReactNode } from "react";
import { EditableList } from "./editable-list";

/** `value` is what the scenario held, which need not be text. It stands until the text is changed. */
type VariableRow = { name: string; text: string; value: unknown };

export function variableRows(context: Record<string, unknown> = {}): VariableRow[] {
  return Object.entries(context).map(([name, value]) => ({
    name,
    value,
    text: typeof value === "string" ? value : JSON.stringify(value),
  }));
}

export function contextOf(rows: VariableRow[]): Record<string, unknown> {
  return Object.fromEntries(rows.map(({ name, value }) => [name.trim(), value]));
}

export function VariableList({
  rows,
  onChange,
}: {
  rows: VariableRow[];
  onChange(rows: VariableRow[]): void;
}): ReactNode {
  return (
    <EditableList
      title="Variables"
      hint="What the call begins with, for each {{variable}} in the prompts."
      noun="variable"
      items={rows}
      blank={{ name: "", text: "", value: "" }}
      onChange={onChange}
    >
      {(row, change, label) => (
        <>
          <input
            required
            aria-label={`Name of ${label}`}
            placeholder="first_name"
            className="field"
            value={row.name}
            onChange={({ target }) => change({ ...row, name: target.value })}
          />
          <input
            aria-label={`Value of ${label}`}
            className="field"
            value={row.text}
            onChange={({ target }) => change({ ...row, text: target.value, value: target.value })}
          />
        </>
      )}
    </EditableList>
  );
}
