import { queueAlert } from "@/lib/alerts/queue-alert";
import type { Topic } from "@/lib/alerts/topics";
import type { Queries } from "./database";

export const AUDIT_KINDS = [
  "review",
  "patch_edit",
  "correction",
  "dismissal",
  "promotion",
  "rollback",
  "release_failed",
  "regression",
  "automation",
  "connection",
  "access",
  "settings",
  "deletion",
] as const;

export type AuditKind = (typeof AUDIT_KINDS)[number];

/** `summary` is one plain sentence that may be sent in an alert. Neither it nor `evidence` holds a caller's words. */
export type AuditEntry = {
  kind: AuditKind;
  agentId?: string;
  by: string;
  summary: string;
  why?: string;
  path?: string;
  evidence?: Record<string, string | number | boolean | null>;
};

const ANNOUNCED: Partial<Record<AuditKind, Topic>> = {
  promotion: "release",
  rollback: "release",
  release_failed: "release_failed",
  regression: "regression",
};

/** Call it in the transaction that makes the change, so that neither it, its record nor its alert stands alone. */
export async function audit(db: Queries, { evidence = {}, ...entry }: AuditEntry): Promise<void> {
  const { id } = await db.auditEvent.create({ data: { ...entry, evidence: JSON.stringify(evidence) } });
  const { kind, agentId, summary, path = "/audit" } = entry;
  const topic = ANNOUNCED[kind];
  if (topic) await queueAlert(db, { key: `audit ${id}`, topic, agentId, text: summary, path });
}
