import { createHash } from "node:crypto";
import { diffWorkflows, EXTRACTION_PROMPT } from "./diff";
import type { Workflow } from "./schema";

/** Equal for workflows that steer a conversation alike, whatever their layout and secrets. */
export function fingerprintOf(workflow: Workflow): string {
  const fields = diffWorkflows({ nodes: [], edges: [] }, workflow)
    .filter(({ field }) => field !== EXTRACTION_PROMPT)
    .map((change) => JSON.stringify(change));
  return createHash("sha256").update(fields.sort().join()).digest("hex").slice(0, 16);
}
