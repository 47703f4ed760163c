import { type ReactNode, useState } from "react";
import type { NodeChoice } from "@/lib/features/calls/turn-notes";
import { CorrectionForm, type FormProps, focus, Labelled } from "./correction-form";

type Props = FormProps & { nodes: NodeChoice[]; onSave(node: string): void };

export function NodeForm({ nodes, onSave, ...form }: Props): ReactNode {
  const [node, setNode] = useState("");
  return (
    <CorrectionForm {...form} onSubmit={() => onSave(node)}>
      <Labelled label="Node that caused it">
        <select ref={focus} required className="field" value={node} onChange={({ target }) => setNode(target.value)}>
          <option value="">Choose a node</option>
          {nodes.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </Labelled>
    </CorrectionForm>
  );
}
