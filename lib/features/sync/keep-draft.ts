import { redactDefinition } from "@/lib/dograh/secrets/redact";
import type { Version } from "@/lib/dograh/versions";
import { canRun } from "@/lib/dograh/versions";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Queries } from "@/lib/store/database";
import { hashOf } from "@/lib/store/hash";

/** Stores the draft as it stands, without its secrets, unless no call could be read against it. */
export async function keepDraft(
  db: Queries,
  agentId: string,
  draft: Version | undefined,
): Promise<{ draftId: string; workflow: Workflow } | undefined> {
  const workflow = draft && redactDefinition(draft.workflow_json);
  if (!workflow || !canRun(workflow)) return undefined;
  const key = { agentId, number: draft.version_number, hash: hashOf(workflow) };
  const { id } = await db.draft.upsert({
    where: { agentId_number_hash: key },
    create: { ...key, definition: JSON.stringify(workflow) },
    update: {},
    select: { id: true },
  });
  return { draftId: id, workflow };
}
