import { Refusal } from "@/lib/base/refusal";
import type { Database, Queries } from "@/lib/store/database";
import { AUTOMATION, audit } from "@/lib/store/queries/audit";
import { promoting } from "@/lib/store/queries/promotions";
import {
  type Fix,
  findVersion,
  fixesMissingFrom,
  liveVersion,
  type NewVersion,
  type Version,
} from "@/lib/store/queries/versions";

const idsOf = (fixes: Fix[]): { in: string[] } => ({ in: fixes.map(({ candidateId }) => candidateId) });
const FORGIVEN = { rolledBackIn: null, rolledBackAt: null };

/** Marks the patches that a new version rolls back, whether Regraft released it or Dograh went back to earlier content. */
export async function noteRollbacks(tx: Queries, held: Fix[], next: NewVersion, isRelease: boolean): Promise<void> {
  const { agentId, number, fixes, hash } = next;
  const [lost, gained] = [fixesMissingFrom(fixes, held), fixesMissingFrom(held, fixes)];
  if (isRelease) await tx.candidate.updateMany({ where: { id: idsOf(gained) }, data: FORGIVEN });
  if (lost.length > 0 && (isRelease || (await tx.version.count({ where: { agentId, hash } })) > 1))
    await tx.candidate.updateMany({
      where: { id: idsOf(lost) },
      data: { rolledBackIn: number, rolledBackAt: new Date() },
    });
}

/**
 * A draft that was begun while a patch was live still holds it after the rollback, and whoever publishes it may not
 * know. Its failure stays open until a person has decided.
 */
export async function announceReturns(tx: Queries, previous: Version, number: number, fixes: Fix[]): Promise<void> {
  const { agentId, agentName } = previous;
  for (const { candidateId, failureId, incidental } of fixesMissingFrom(previous.fixes, fixes)) {
    const promotion = await findVersion(tx, { agentId, release: promoting(candidateId) });
    if (!promotion || (await tx.candidate.count({ where: { id: candidateId, rolledBackIn: null } })) > 0) continue;
    await tx.failure.updateMany({ where: { id: failureId }, data: { resolvedIn: null, returnedIn: number } });
    if (incidental) continue;
    const summary = `${agentName}: v${number} was published in Dograh, and brings back the patch of v${promotion.number}, which had been taken out.`;
    const path = `/agents/${agentId}/versions?from=${previous.number}&to=${number}`;
    await audit(tx, { kind: "regression", agentId, by: AUTOMATION, summary, path });
  }
}

/** Accepts a patch that came back after its rollback, which resolves its failure. */
export function keepReturnedFix(db: Database, failureId: string, by: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const failure = await tx.failure.findUnique({ where: { id: failureId } });
    if (!failure?.returnedIn) throw new Refusal("No rolled-back patch of this failure is live now.");
    const { agentId, returnedIn, title } = failure;
    const { fixes } = await liveVersion(tx, agentId);
    const own = fixes.filter((fix) => fix.failureId === failureId);
    const mended = fixes.filter((fix) => idsOf(own).in.includes(fix.candidateId)).map((fix) => fix.failureId);
    await tx.candidate.updateMany({ where: { id: idsOf(own) }, data: FORGIVEN });
    await tx.failure.updateMany({
      where: { id: { in: [failureId, ...mended] }, returnedIn },
      data: { resolvedIn: returnedIn, returnedIn: null },
    });
    const summary = `Kept the patch for “${title}” that v${returnedIn} brought back.`;
    await audit(tx, { kind: "review", agentId, by, summary, path: `/failures/${failureId}` });
  });
}
