import { withoutCards } from "@/lib/base/privacy/cards";
import type { Queries } from "@/lib/store/database";
import type { Stored } from "@/lib/store/stored/stored";

export const AUDIT_KINDS = [
  "review",
  "patch_edit",
  "correction",
  "dismissal",
  "promotion",
  "rollback",
  "undone",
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
  evidence?: Stored<"evidence">;
};

/** Call it in the transaction that makes the change, so that neither stands alone. Alerts pick the entry up from there. */
export async function audit(db: Queries, { evidence = {}, why = "", ...entry }: AuditEntry): Promise<void> {
  await db.auditEvent.create({
    data: { ...entry, why: withoutCards(why), evidence: JSON.stringify(evidence), isNew: true },
  });
}

/** The name under which Regraft's own decisions are recorded. */
export const AUTOMATION = "Regraft";
