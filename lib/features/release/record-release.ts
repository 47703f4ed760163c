import { queueSameShape } from "@/lib/features/repair/same-shape-jobs";
import type { Queries, Transaction } from "@/lib/store/database";
import { agentName } from "@/lib/store/queries/agents";
import { audit } from "@/lib/store/queries/audit";
import { rememberDecision } from "@/lib/store/queries/remember-decision";
import { addVersion, type Fix, fixesMissingFrom, moveFixes, type NewVersion } from "@/lib/store/queries/versions";
import type { Stored } from "@/lib/store/stored/stored";

/** Who decided on a release, why, and on what evidence. */
export type ReleaseRecord = Stored<"releaseRecord">;

/** Makes `next` the live version, with all that follows from it. Without a record, it was published in Dograh. */
export async function goLive(
  tx: Transaction,
  previous: { number: number; fixes: Fix[] } | null,
  next: NewVersion,
  record?: ReleaseRecord,
): Promise<void> {
  const { agentId, number, fixes } = next;
  const held = previous?.fixes ?? [];
  const versionId = await addVersion(tx, next);
  await moveFixes(tx, held, next);
  if (record) {
    const { does, evidence, ...release } = record;
    const name = await agentName(tx, agentId);
    await tx.release.create({ data: { versionId, ...release } });
    await audit(tx, {
      kind: release.candidateId ? "promotion" : "rollback",
      agentId,
      by: release.by,
      why: release.why,
      summary: `${name}: v${number} is live${next.dograhId === undefined ? " in Regraft" : ""}, and ${does}.`,
      path: `/agents/${agentId}/versions?from=${previous?.number}&to=${number}`,
      evidence: { version: number, replaces: previous?.number ?? null, automatic: release.automatic, ...evidence },
    });
  }
  for (const { candidateId, failureId } of [...fixesMissingFrom(held, fixes), ...fixesMissingFrom(fixes, held)]) {
    await rememberDecision(tx, candidateId);
    if (candidateId === record?.candidateId) await queueSameShape(tx, { agentId, failureId });
  }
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
