import { redactDefinition } from "@/lib/dograh/secrets/redact";
import type { SourceFile } from "@/lib/input/source-file";
import { isConnected } from "@/lib/store/agents";
import type { Database } from "@/lib/store/database";
import { readWorkflow } from "@/lib/workflow/read-workflow";
import type { Workflow } from "@/lib/workflow/schema";
import { queueEdit } from "./queue-edit";

/** Reads an export from Dograh and queues its replay. */
export async function replayEdit(db: Database, agentId: string, file: SourceFile): Promise<string> {
  const { workflow } = readWorkflow(file);
  // A connected agent's versions are redacted, and its secrets must not come in this way.
  const kept = (await isConnected(db, agentId)) ? (redactDefinition(workflow) as Workflow) : workflow;
  return queueEdit(db, agentId, { file: file.name, workflow: kept }, false);
}
