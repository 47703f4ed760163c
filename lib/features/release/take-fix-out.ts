import type { z } from "zod";
import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import { applyPatch, awaitedUploads, withUploadedDocuments } from "@/lib/engine/workflow/apply-patch";
import { findNode, theNode } from "@/lib/engine/workflow/graph";
import { OPERATOR_TITLES } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { findRemoval, type Removal } from "@/lib/features/repair/edits";
import { queueEdit } from "@/lib/features/repair/queue-edit";
import type { Database, Keys, Queries } from "@/lib/store/database";
import { requireStanding } from "@/lib/store/queries/candidates";
import { patchesOf, promotedFixes, promoting } from "@/lib/store/queries/promotions";
import { findVersion, liveVersion, type Version } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { carryOut } from "./carry-out";
import { gateEvidence } from "./gate-evidence";
import type { Actor, removalSchema } from "./release-schemas";
import { type Promotion, withoutFix } from "./without-fix";

/** A version's patches went in one after the other, so each has a workflow before it and one after. */
async function around(
  db: Queries,
  candidateId: string,
  previous: Workflow,
  promotion: Version,
): Promise<Pick<Promotion, "before" | "after">> {
  const ids = promotedFixes(promotion).flatMap((fix) => (fix.incidental ? [] : fix.candidateId));
  if (ids.length === 1) return { before: previous, after: promotion.workflow };
  const documentsOn = (workflow: Workflow, node: string): string[] =>
    findNode(workflow, node)?.data.document_uuids ?? [];
  let [before, after] = [previous, previous];
  for (const id of ids.slice(0, ids.indexOf(candidateId) + 1)) {
    const { patch } = await requireStanding(db, id);
    // The id of a file that it waited for shows only in the version.
    const attached = documentsOn(promotion.workflow, patch.node).filter(
      (each) => !documentsOn(previous, patch.node).includes(each),
    );
    [before, after] = [
      after,
      applyPatch(after, withUploadedDocuments(patch, awaitedUploads(patch).length > 0 ? attached : [])),
    ];
  }
  return { before, after };
}

async function promotionOf(
  db: Queries,
  live: Version,
  candidateId: string,
): Promise<Promotion & { number: number; name: string }> {
  const { agentId } = live;
  const after = required(await findVersion(db, { agentId, release: promoting(candidateId) }), "the promotion");
  const before = required(await findVersion(db, { agentId, number: { lt: after.number } }), "the version before it");
  const others = await db.candidate.findMany({
    where: { operator: "add_tool_requirement", id: { not: candidateId, in: live.fixes.map((fix) => fix.candidateId) } },
    select: { body: true },
  });
  const keepsLookups = others.map(({ body }) => stored("candidate", body).patch.node);
  const { patch } = await requireStanding(db, candidateId);
  const which =
    patchesOf(after.release).length > 1
      ? ` “${OPERATOR_TITLES[patch.operator]}” on ${theNode(after.workflow, patch.node)}`
      : "";
  return {
    number: after.number,
    name: `the fix${which} of v${after.number}`,
    ...(await around(db, candidateId, before.workflow, after)),
    keepsLookups,
  };
}

/** Queues the replay of the live version without one of its fixes, and answers with the replay's id. */
export async function replayWithoutFix(db: Database, agentId: string, candidateId: string): Promise<string> {
  const live = await liveVersion(db, agentId);
  const fix = live.fixes.find((each) => each.candidateId === candidateId && !each.incidental);
  if (!fix) throw new Refusal(`v${live.number} is live, and does not hold this fix.`);
  const promotion = await promotionOf(db, live, candidateId);
  const takesOut = { ...fix, promotedIn: promotion.number };
  const workflow = withoutFix(live.workflow, promotion);
  return queueEdit(db, agentId, { file: `Without ${promotion.name}`, workflow, takesOut }, false);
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
      const { blocker, replayedId, candidateId, failureId } = await removalOf(db, repairId);
      if (blocker) throw new Refusal(blocker);
      const promotion = await promotionOf(db, live, candidateId);
      return {
        workflow: withoutFix(source.workflowOf(live), promotion),
        fixes: live.fixes.filter((fix) => fix.candidateId !== candidateId),
        record: {
          removes: candidateId,
          editId: repairId,
          does: `takes out ${promotion.name}`,
          evidence: { candidateId, failureId, editId: repairId, ...(await gateEvidence(db, replayedId)) },
        },
      };
    },
  });
}
