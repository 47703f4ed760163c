import type { z } from "zod";
import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import { findRemoval, type Removal } from "@/lib/features/repair/edits";
import { queueEdit } from "@/lib/features/repair/queue-edit";
import type { Database, Keys, Queries } from "@/lib/store/database";
import { findVersion, liveVersion, type Version } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { carryOut } from "./carry-out";
import { gateEvidence } from "./gate-evidence";
import type { Actor, removalSchema } from "./release-schemas";
import { type Promotion, withoutFix } from "./without-fix";

async function promotionOf(db: Queries, live: Version, candidateId: string): Promise<Promotion & { number: number }> {
  const { agentId } = live;
  const after = required(await findVersion(db, { agentId, release: { candidateId } }), "the promotion");
  const before = required(await findVersion(db, { agentId, number: { lt: after.number } }), "the version before it");
  const others = await db.candidate.findMany({
    where: { operator: "add_tool_requirement", id: { not: candidateId, in: live.fixes.map((fix) => fix.candidateId) } },
    select: { body: true },
  });
  const keepsLookups = others.map(({ body }) => stored("candidate", body).patch.node);
  return { number: after.number, before: before.workflow, after: after.workflow, keepsLookups };
}

/** Queues the replay of the live version without one of its fixes, and answers with the replay's id. */
export async function replayWithoutFix(db: Database, agentId: string, candidateId: string): Promise<string> {
  const live = await liveVersion(db, agentId);
  const fix = live.fixes.find((each) => each.candidateId === candidateId);
  if (!fix) throw new Refusal(`v${live.number} is live, and does not hold this fix.`);
  const promotion = await promotionOf(db, live, candidateId);
  const takesOut = { ...fix, promotedIn: promotion.number };
  const workflow = withoutFix(live.workflow, promotion);
  return queueEdit(db, agentId, { file: `Without the fix of v${promotion.number}`, workflow, takesOut }, false);
}

async function removalOf(db: Queries, repairId: string): Promise<Removal> {
  const removal = await findRemoval(db, repairId);
  if (!removal) throw new Refusal("This replay takes no fix out.");
  return removal;
}

/** Releases what `replayWithoutFix` put through the gate, and answers with the new version's number. */
export async function takeFixOut(keys: Keys, input: z.infer<typeof removalSchema>, actor: Actor): Promise<number> {
  const { repairId } = input;
  return carryOut(keys, {
    ...input,
    actor,
    agentId: (await removalOf(keys.db, repairId)).agentId,
    made: (release) => release.editId === repairId,
    async plan(db, live, source) {
      const { blocker, replayedId, candidateId, failureId, promotedIn } = await removalOf(db, repairId);
      if (blocker) throw new Refusal(blocker);
      return {
        workflow: withoutFix(source.workflowOf(live), await promotionOf(db, live, candidateId)),
        fixes: live.fixes.filter((fix) => fix.candidateId !== candidateId),
        record: {
          removes: candidateId,
          editId: repairId,
          does: `takes out the fix of v${promotedIn}`,
          evidence: { candidateId, failureId, ...(await gateEvidence(db, replayedId)) },
        },
      };
    },
  });
}
