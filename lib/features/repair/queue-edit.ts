import { Refusal } from "@/lib/base/refusal";
import type { Database } from "@/lib/store/database";
import type { Repair } from "@/lib/store/generated/client";
import { hashOf } from "@/lib/store/hash";
import { isConnected, setupOf } from "@/lib/store/queries/agents";
import { countDueCalls, countStaleCalls } from "@/lib/store/queries/calls";
import { hasOutdatedCalls } from "@/lib/store/queries/outdated-calls";
import { createRepair } from "@/lib/store/queries/repairs";
import { liveVersion } from "@/lib/store/queries/versions";
import { enqueue } from "@/lib/store/queue/jobs";
import { isThorough } from "@/lib/store/settings/settings";
import type { Edit } from "./edits";

/** Queues the replay of an edited workflow against the live version, and answers with its id. */
export async function queueEdit(
  db: Database,
  agentId: string,
  edit: Edit,
  thorough: boolean,
  more: Partial<Pick<Repair, "baseVersionId" | "accepted" | "releaseFor">> = {},
): Promise<string> {
  const { revision } = await setupOf(db, agentId);
  // A connected agent nearly always has a call that has just arrived.
  const countWaiting = (await isConnected(db, agentId)) ? countStaleCalls : countDueCalls;
  if ((await countWaiting(db, agentId)) > 0 || (await hasOutdatedCalls(db, agentId))) {
    throw new Refusal("Some of this agent's calls wait to be checked. Replay the edit once that is done.");
  }
  const candidate = {
    position: 0,
    operator: "hand_edit",
    body: JSON.stringify(edit),
    patchHash: hashOf(edit.workflow),
  };
  const repair = {
    baseVersionId: (await liveVersion(db, agentId)).id,
    revision,
    thorough: await isThorough(db, thorough),
    replaysOnly: true,
    reuses: edit.combines !== undefined,
    generations: { create: { number: 0, candidates: { create: candidate } } },
    ...more,
  };
  return db.$transaction(async (tx) => {
    // A second click must not pay for the same patches again, or release them twice.
    const activeKey = edit.combines && `edit:${hashOf([repair.baseVersionId, edit])}`;
    const running = activeKey ? await tx.job.findUnique({ where: { activeKey } }) : null;
    if (running?.repairId) return running.repairId;
    const { id } = await createRepair(tx, repair);
    await enqueue(tx, { kind: "edit", activeKey, agent: { connect: { id: agentId } }, repair: { connect: { id } } });
    return id;
  });
}
