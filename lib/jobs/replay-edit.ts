import type { SourceFile } from "@/lib/input/source-file";
import type { Database } from "@/lib/store/database";
import { readWorkflow } from "@/lib/workflow/read-workflow";
import { queueEdit } from "./queue-edit";

/** Reads an export from Dograh and queues its replay. */
export async function replayEdit(db: Database, agentId: string, file: SourceFile): Promise<string> {
  return queueEdit(db, agentId, { file: file.name, workflow: readWorkflow(file).workflow }, false);
}
