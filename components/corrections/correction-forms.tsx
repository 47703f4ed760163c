import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import type { NodeChoice } from "@/lib/features/calls/turn-notes";
import { MAX_NOTE_LENGTH } from "@/lib/features/review/reasons";

type Props = { initial: string; pending: boolean; onSave(value: string): void; onCancel(): void };

function OneField({
  initial,
  pending,
  onSave,
  onCancel,
  field,
}: Props & { field(value: string, set: (value: string) => void): ReactNode }): ReactNode {
  const [value, setValue] = useState(initial);
  return (
    <form
      className="flex flex-wrap items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        onSave(value);
      }}
    >
      <div className="min-w-0 flex-1 basis-56 text-[13px]">{field(value, setValue)}</div>
      <Button type="submit" look="primary" pending={pending}>
        Save
      </Button>
      <Button onClick={onCancel}>Cancel</Button>
    </form>
  );
}

const focus = (element: HTMLElement | null): void => element?.focus();

export function TruthForm(props: Props): ReactNode {
  return (
    <OneField
      {...props}
      field={(value, set) => (
        <label>
          <span className="caption">True value (empty if it should not have answered)</span>
          <input
            ref={focus}
            className="field mt-1"
            maxLength={MAX_NOTE_LENGTH}
            value={value}
            onChange={({ target }) => set(target.value)}
          />
        </label>
      )}
    />
  );
}

export function NodeForm({ nodes, ...props }: Props & { nodes: NodeChoice[] }): ReactNode {
  return (
    <OneField
      {...props}
      field={(value, set) => (
        <label>
          <span className="caption">Node to blame</span>
          <select
            ref={focus}
            required
            className="field mt-1"
            value={value}
            onChange={({ target }) => set(target.value)}
          >
            <option value="">Choose a node</option>
            {nodes.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
    />
  );
}
