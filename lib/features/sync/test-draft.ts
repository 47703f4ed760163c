import { Refusal } from "@/lib/base/refusal";
import { holds, settingsToSend } from "@/lib/dograh/compare";
import { redactDefinition } from "@/lib/dograh/secrets/redact";
import { isWorkflow } from "@/lib/dograh/versions";
import { workflowProblems } from "@/lib/engine/workflow/validate";
import type { Edit } from "@/lib/features/repair/edits";
import { queueEdit } from "@/lib/features/repair/queue-edit";
import type { Keys } from "@/lib/store/database";
import { openDograh } from "@/lib/store/queries/dograh-link";
import { refreshAgent } from "./refresh-agent";

/** Dograh's draft as it is now. It writes nothing to Dograh. */
export async function currentDraft(keys: Keys, agentId: string): Promise<Edit> {
  const { db } = keys;
  const connected = await openDograh(keys, agentId);
  if (!connected) throw new Refusal("This agent is not connected to Dograh. Replay an export of the draft instead.");
  const link = await db.dograhLink.findUniqueOrThrow({ where: { agentId } });
  const { live, draft } = (await refreshAgent(db, connected.dograh, link, false)).versions;
  if (!draft || holds(draft, live)) {
    throw new Refusal(`Dograh has no draft that differs from v${live.version_number}. Save your changes there first.`);
  }
  const workflow = redactDefinition(draft.workflow_json);
  const problems = workflowProblems(workflow).map(({ place, problem }) => `${place}: ${problem}`);
  if (problems.length > 0 || !isWorkflow(workflow)) {
    throw new Refusal(`Dograh would not publish this draft. Correct ${problems.join("; ")}.`);
  }
  const otherSettings = Object.keys(settingsToSend(draft, live)).length > 0;
  return { file: `Draft v${draft.version_number}`, workflow, draft: { otherSettings } };
}

/** Queues the replay of the draft, and answers with the replay's id. */
export async function testDraft(keys: Keys, agentId: string): Promise<string> {
  return queueEdit(keys.db, agentId, await currentDraft(keys, agentId), false);
}
