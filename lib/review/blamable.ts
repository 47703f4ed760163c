import { speaks } from "@/lib/workflow/graph";
import type { WorkflowNode } from "@/lib/workflow/schema";

/** Only these nodes steer what the agent says. */
export function canBeBlamed(node: WorkflowNode): boolean {
  return speaks(node) || node.type === "globalNode";
}
