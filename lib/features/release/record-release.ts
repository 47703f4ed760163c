import { queueSameShape } from "@/lib/features/repair/same-shape-jobs";
import type { Queries, Transaction } from "@/lib/store/database";
import { agentName } from "@/lib/store/queries/agents";
import { audit } from "@/lib/store/queries/audit";
import { patchesOf } from "@/lib/store/queries/promotions";
import { rememberDecision } from "@/lib/store/queries/remember-decision";
import { addVersion, type Fix, fixesMissingFrom, moveFixes, type NewVersion } from "@/lib/store/queries/versions";
import type { Stored } from "@/lib/store/stored/stored";
import { noteReplacements } from "./note-replacements";
import { noteRollbacks } from "./rolled-back";
import { noteUndone } from "./undone";

/** Who decided on a release, why, and on what evidence. */
export type ReleaseRecord = Stored<"releaseRecord">;

/** Makes `next` the live version, with all that follows from it, and answers with its id. Without a record, it was published in Dograh. */
export async function goLive(
  tx: Transaction,
  previous: { number: number; fixes: Fix[] } | null,
  next: NewVersion,
  record?: ReleaseRecord,
): Promise<string> {
  const { agentId, number, fixes } = next;
  const held = previous?.fixes ?? [];
  const versionId = await addVersion(tx, next);
  await moveFixes(tx, held, next);
  await noteUndone(tx, previous, next, record !== undefined);
  await noteRollbacks(tx, held, next, record !== undefined);
  if (record) await tx.watch.create({ data: { versionId } });
  if (record) {
    const { does, evidence, companions = [], ...release } = record;
    const name = await agentName(tx, agentId);
    await tx.release.create({ data: { versionId, ...release } });
    await tx.companion.createMany({ data: companions.map((candidateId) => ({ versionId, candidateId })) });
    await audit(tx, {
      kind: release.candidateId || release.replacedFor ? "promotion" : "rollback",
      agentId,
      by: release.by,
      why: release.why,
      summary:
        next.dograhId === undefined
          ? `${name}: v${number} is ready as a file, and ${does}. Callers hear it once it is imported in Dograh.`
          : `${name}: v${number} is live, and ${does}.`,
      path: `/agents/${agentId}/versions?from=${previous?.number}&to=${number}`,
      evidence: { version: number, replaces: previous?.number ?? null, automatic: release.automatic, ...evidence },
    });
  }
  await noteReplacements(tx, next, record !== undefined);
  const moved = [...fixesMissingFrom(held, fixes), ...fixesMissingFrom(fixes, held)];
  for (const { candidateId, failureId } of moved.filter(({ incidental }) => !incidental)) {
    await rememberDecision(tx, candidateId);
    if (patchesOf(record).includes(candidateId)) await queueSameShape(tx, { agentId, failureId });
  }
  return versionId;
}

const REPEATED_WITHIN_MS = 3_600_000;

type Attempt = Pick<ReleaseRecord, "by" | "automatic" | "why" | "evidence">;

/** Puts a release that went wrong on record. An automatic one may be tried many times, and is recorded once an hour. */
export async function reportFailure(tx: Queries, agentId: string, attempt: Attempt, problem: string): Promise<void> {
  const { by, automatic, why, evidence } = attempt;
  const name = await agentName(tx, agentId);
  const entry = { kind: "release_failed", agentId, by, summary: `${name}: ${problem}` } as const;
  const at = { gt: new Date(Date.now() - REPEATED_WITHIN_MS) };
  if (automatic && (await tx.auditEvent.count({ where: { ...entry, at } })) > 0) return;
  await audit(tx, { ...entry, why, path: `/agents/${agentId}/versions`, evidence: { automatic, ...evidence } });
}
