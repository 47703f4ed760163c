import { Refusal } from "@/lib/base/refusal";
import { asPassage, timesIn } from "@/lib/engine/propose/lint-workflow";
import { diffWorkflows } from "@/lib/engine/workflow/diff";
import type { Database } from "@/lib/store/database";
import { hashOf } from "@/lib/store/hash";
import { audit } from "@/lib/store/queries/audit";
import { liveVersion } from "@/lib/store/queries/versions";

export function lockPassage(db: Database, input: { agentId: string; text: string }, by: string): Promise<void> {
  const { agentId } = input;
  const text = asPassage(input.text);
  const id = hashOf([agentId, text]);
  return db.$transaction(async (tx) => {
    const live = await liveVersion(tx, agentId);
    const holder = diffWorkflows({ nodes: [], edges: [] }, live.workflow).find(({ after }) => timesIn(after, text) > 0);
    if (!holder) throw new Refusal(`No prompt or condition of v${live.number} holds this text, word for word.`);
    if (await tx.lockedPassage.findUnique({ where: { id } })) return;
    await tx.lockedPassage.create({ data: { id, agentId, text, by } });
    await audit(tx, { kind: "settings", agentId, by, summary: `Locked a passage in “${holder.title}”.` });
  });
}

export function unlockPassage(
  db: Database,
  { agentId, id }: { agentId: string; id: string },
  by: string,
): Promise<void> {
  return db.$transaction(async (tx) => {
    const { count } = await tx.lockedPassage.deleteMany({ where: { id, agentId } });
    if (count > 0) await audit(tx, { kind: "settings", agentId, by, summary: "Unlocked a passage." });
  });
}
