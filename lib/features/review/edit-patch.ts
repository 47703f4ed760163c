import type { z } from "zod";
import { withoutCards } from "@/lib/base/privacy/cards";
import { Refusal } from "@/lib/base/refusal";
import { lintOnWorkflow } from "@/lib/engine/propose/lint-workflow";
import type { FieldChange } from "@/lib/engine/workflow/diff";
import { OPERATOR_TITLES, withWords, wordsOf } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { clocksIn, placeholdersIn } from "@/lib/engine/workflow/template";
import { LIVE_PATCH } from "@/lib/features/repair/record-repair";
import { patchPage } from "@/lib/features/repair/repair-links";
import { replayBlocker } from "@/lib/features/repair/start-repair";
import type { Database, Queries } from "@/lib/store/database";
import type { Candidate as CandidateRow, Repair } from "@/lib/store/generated/client";
import { lockedTexts } from "@/lib/store/queries/agents";
import { audit } from "@/lib/store/queries/audit";
import { requireStanding, type Standing } from "@/lib/store/queries/candidates";
import { candidateRow, repairById, requeue } from "@/lib/store/queries/repairs";
import { type Version, versionById } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import type { editSchema } from "./decision-schemas";
import { newRepair, requireIdle } from "./new-repair";

/** With a `warning`, nothing was saved. Otherwise the new revision is in the last round of that repair. */
export type Edited = { warning: string } | { repairId: string; position: number };

type Slot = { repair: Repair; generationId: string; position: number };

/** Whether the repair's saved tries still count, so that the edit can be replayed beside its rivals. */
async function canGoOn(db: Queries, repair: Repair, { changes, failureId }: Standing, live: Version): Promise<boolean> {
  if (changes.model || changes.pin !== null) return false;
  if ((await db.repair.count({ where: { failureId, createdAt: { gt: repair.createdAt } } })) > 0) return false;
  return (await replayBlocker(db, repair, { base: await versionById(db, repair.baseVersionId), live })) === null;
}

/** The rivals move to a new round, with their results and reviews. The old text stays behind with its own evidence. */
async function besideRivals(db: Queries, repair: Repair, old: CandidateRow): Promise<Slot> {
  const repairId = repair.id;
  const number = await db.generation.count({ where: { repairId } });
  const { cases, number: generation } = await db.generation.findUniqueOrThrow({ where: { id: old.generationId } });
  const { id: generationId } = await db.generation.create({ data: { repairId, number, cases } });
  const rivals = { generationId: old.generationId, id: { not: old.id } };
  await db.candidate.updateMany({ where: rivals, data: { generationId } });
  await db.generation.update({ where: { id: old.generationId }, data: { recommended: null } });
  await db.replay.updateMany({
    where: { repairId, generation, patchHash: { notIn: [LIVE_PATCH, old.patchHash] } },
    data: { generation: number },
  });
  const live = await db.replay.findMany({
    where: { repairId, generation, patchHash: LIVE_PATCH },
    orderBy: { id: "asc" },
    omit: { id: true },
  });
  await db.replay.createMany({ data: live.map((row) => ({ ...row, generation: number })) });
  return { repair, generationId, position: old.position };
}

async function alone(db: Queries, { failureId, thorough }: Repair, live: Version): Promise<Slot> {
  const repair = await newRepair(db, live, { failureId, thorough, replaysOnly: true });
  const { id: generationId } = await db.generation.create({ data: { repairId: repair.id, number: 0 } });
  return { repair, generationId, position: 0 };
}

/** Makes a new revision with a person's words and no evidence or approval, and queues its replay. */
export function editPatch(db: Database, input: z.infer<typeof editSchema>, by: string): Promise<Edited> {
  const { candidateId, text, confirmed } = input;
  return db.$transaction(async (tx) => {
    const standing = await requireStanding(tx, candidateId);
    const { agentId, failureId, replacedBy } = standing;
    if (replacedBy !== null) throw new Refusal(`${replacedBy} edited this patch first. Look at their text.`);
    const live = await requireIdle(tx, failureId);
    if (text === wordsOf(standing.patch)) throw new Refusal("The text is unchanged.");

    if (withoutCards(text) !== text)
      throw new Refusal("This holds what looks like a card number, which is never stored.");

    const patch = withWords(standing.patch, text);
    const changes = lintOnWorkflow(live.workflow, patch, await lockedTexts(tx, agentId));
    if (typeof changes === "string") throw new Refusal(`This cannot be saved. ${changes}`);
    const warning = !confirmed && variableWarning(live.workflow, changes, wordsOf(standing.patch), text);
    if (warning) return { warning };

    const old = await tx.candidate.findUniqueOrThrow({ where: { id: candidateId } });
    const from = await repairById(tx, standing.repairId);
    const { repair, generationId, position } = (await canGoOn(tx, from, standing, live))
      ? await besideRivals(tx, from, old)
      : await alone(tx, from, live);
    const { writtenBy } = stored("candidate", old.body);
    const row = candidateRow({ patch, rationale: "", writtenBy, editedBy: by, fromMemory: false }, position);
    const { id } = await tx.candidate.create({
      data: { ...row, generation: { connect: { id: generationId } }, editOf: { connect: { id: candidateId } } },
    });
    await requeue(tx, repair, agentId, false);
    await audit(tx, {
      kind: "patch_edit",
      agentId,
      by,
      summary: `Edited the patch "${OPERATOR_TITLES[patch.operator]}", which is replayed afresh.`,
      path: patchPage(id),
      evidence: { from: old.patchHash, to: row.patchHash, wasApproved: standing.review?.judgement === "approved" },
    });
    return { repairId: repair.id, position };
  });
}

const listed = (texts: string[]): string => new Intl.ListFormat("en").format(new Set(texts));

/** What a person should know before their text is saved: it loses a variable, or brings one that may be mistyped. */
export function variableWarning(workflow: Workflow, changes: FieldChange[], old: string, text: string): string | null {
  const missingFrom = (kept: string, from: string): string[] =>
    placeholdersIn(from).filter((variable) => !placeholdersIn(kept).includes(variable));
  const lost = [...missingFrom(text, old), ...changes.flatMap(({ before, after }) => missingFrom(after, before))];
  const known = [old, ...workflow.nodes.flatMap(({ data }) => [data.prompt, data.greeting])].join("\n");
  const added = missingFrom(known, text).filter((variable) => clocksIn(variable).length === 0);
  const warnings = [
    lost.length > 0 && `This drops ${listed(lost)}.`,
    added.length > 0 && `No prompt uses ${listed(added)}. Dograh leaves a variable empty when a call does not have it.`,
  ];
  return warnings.filter(Boolean).join(" ") || null;
}
