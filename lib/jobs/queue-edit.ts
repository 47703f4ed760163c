import { Refusal } from "@/lib/server/refusal";
import { isConnected, setupOf } from "@/lib/store/agents";
import { countDueCalls, countStaleCalls } from "@/lib/store/calls";
import type { Database } from "@/lib/store/database";
import type { Edit } from "@/lib/store/edits";
import { hashOf } from "@/lib/store/json";
import { createRepair } from "@/lib/store/repairs";
import { isThorough } from "@/lib/store/settings";
import { liveVersion } from "@/lib/store/versions";

/** Queues the replay of an edited workflow against the live version, and answers with its id. */
export async function queueEdit(db: Database, agentId: string, edit: Edit, thorough: boolean): Promise<string> {
  const { revision } = await setupOf(db, agentId);
  // A connected agent nearly always has a call that has just arrived.
  const countWaiting = (await isConnected(db, agentId)) ? countStaleCalls : countDueCalls;
  if ((await countWaiting(db, agentId)) > 0) {
    throw new Refusal("Some of this agent's calls wait to be checked. Replay the edit once that is done.");
  }
  const candidate = {
    position: 0,
    operator: "hand_edit",
    body: JSON.stringify(edit),
    patchHash: hashOf(edit.workflow),
  };
  const { id } = await createRepair(db, {
    baseVersionId: (await liveVersion(db, agentId)).id,
    revision,
    thorough: await isThorough(db, thorough),
    replaysOnly: true,
    generations: { create: { number: 0, candidates: { create: candidate } } },
    job: { create: { kind: "edit", agentId } },
  });
  return id;
}
