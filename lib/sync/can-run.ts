import { type Definition, isWorkflow } from "@/lib/dograh/versions";
import type { Workflow } from "@/lib/workflow/schema";

/** Dograh publishes even an empty definition, against which no call can be read. */
export function canRun(definition: Definition): definition is Workflow {
  return isWorkflow(definition) && definition.nodes.some(({ type }) => type === "startCall");
}
