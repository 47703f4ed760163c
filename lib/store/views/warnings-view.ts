import { type WorkflowWarning, workflowWarnings } from "@/lib/workflow/warnings";
import { setupOf } from "../agents";
import type { Queries } from "../database";
import { findVersion } from "../versions";

export async function warningsView(db: Queries, { id }: { id: string }): Promise<WorkflowWarning[] | null> {
  const live = await findVersion(db, { agentId: id });
  return live && workflowWarnings(live.workflow, (await setupOf(db, id)).tools);
}
