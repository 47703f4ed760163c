import { agentName } from "@/lib/store/agents";
import { audit } from "@/lib/store/audit";
import type { Queries } from "@/lib/store/database";
import type { ReleaseRecord } from "./record-release";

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
