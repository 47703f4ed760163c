import type { Queries } from "@/lib/store/database";
import type { AuditEntry } from "@/lib/store/queries/audit";
import { AUTOMATION, audit } from "@/lib/store/queries/audit";
import { promotedFixes } from "@/lib/store/queries/promotions";
import type { Version } from "@/lib/store/queries/versions";
import { DECIDED } from "./measure";
/** Announces, once each, the failures that a version fixed and that have happened since. */
export async function announceFailuresBack(
  db: Queries,
  version: Version,
  evidence: AuditEntry["evidence"],
): Promise<void> {
  const { agentId, agentName, number } = version;
  const ids = promotedFixes(version).map(({ failureId }) => failureId);
  const verdicts = { some: { call: { ...DECIDED, version: { number: { gte: number } } } } };
  for (const { id, title } of await db.failure.findMany({ where: { id: { in: ids }, dismissedAt: null, verdicts } })) {
    const which = ids.length > 1 ? `“${title}”, which v${number} fixed,` : `that v${number} fixed`;
    const summary = `${agentName}: the failure ${which} is back.`;
    const entry = { kind: "regression", agentId, by: AUTOMATION, summary, path: `/failures/${id}` } as const;
    if ((await db.auditEvent.count({ where: entry })) === 0) await audit(db, { ...entry, evidence });
  }
}
