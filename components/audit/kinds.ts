import type { AuditKind } from "@/lib/store/queries/audit";

export const KIND_TITLES: Record<AuditKind, string> = {
  review: "Review",
  patch_edit: "Patch edited",
  correction: "Correction",
  dismissal: "Dismissal",
  promotion: "Promotion",
  rollback: "Rollback",
  undone: "Fix undone",
  release_failed: "Failed release",
  regression: "Regression",
  automation: "Automation",
  connection: "Connection",
  access: "Access",
  settings: "Settings",
  deletion: "Deletion",
};
