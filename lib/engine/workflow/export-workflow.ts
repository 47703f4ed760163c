import { nodeCalled } from "@/lib/base/wording";
import { fingerprintOf } from "./fingerprint";
import type { Workflow, WorkflowNode } from "./schema";

const MASKED = /^\*+.{0,4}$/;

/**
 * A file for Dograh's editor. An import creates a new workflow, which would save a mask as the key itself and
 * collide on the trigger path, so both are left out and listed in `reenter`. `notices` head the file, with the
 * fingerprint of the `base` that its patches were replayed on.
 */
export function exportWorkflow(
  name: string,
  workflow: Workflow,
  { notices = [], base }: { notices?: string[]; base?: Workflow } = {},
): { json: string; reenter: string[] } {
  const reenter: string[] = [];
  const nodes = workflow.nodes.map((node) => {
    const kept = Object.entries(node.data).filter(([key, value]) => {
      const loss = lossOf(node, key, value);
      if (loss) reenter.push(loss);
      return !loss;
    });
    return { ...node, data: Object.fromEntries(kept) };
  });
  const file = {
    ...(notices.length > 0 && { before_publishing: notices }),
    ...(base && { replayed_on: fingerprintOf(base) }),
    name,
    // The editor refuses a file with no viewport.
    workflow_definition: { ...workflow, nodes, viewport: workflow.viewport ?? { x: 0, y: 0, zoom: 1 } },
  };
  return { json: `${JSON.stringify(file, null, 2)}\n`, reenter };
}

function lossOf(node: WorkflowNode, key: string, value: unknown): string | null {
  if (typeof value !== "string" || value === "") return null;
  if (key.endsWith("_api_key") && MASKED.test(value))
    return `After an import, enter the key ${key} again on ${nodeCalled(node.data.name)}.`;
  if (key === "trigger_path")
    return `After an import, the trigger “${node.data.name}” has a new address: update whatever calls it.`;
  return null;
}
