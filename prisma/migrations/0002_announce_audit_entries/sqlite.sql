-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_AuditEvent" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "at" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "kind" TEXT NOT NULL,
    "agentId" TEXT,
    "by" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "why" TEXT NOT NULL DEFAULT '',
    "path" TEXT,
    "evidence" TEXT NOT NULL DEFAULT '{}',
    "isNew" BOOLEAN NOT NULL DEFAULT false
);
INSERT INTO "new_AuditEvent" ("agentId", "at", "by", "evidence", "id", "kind", "path", "summary", "why") SELECT "agentId", "at", "by", "evidence", "id", "kind", "path", "summary", "why" FROM "AuditEvent";
DROP TABLE "AuditEvent";
ALTER TABLE "new_AuditEvent" RENAME TO "AuditEvent";
CREATE INDEX "AuditEvent_isNew_idx" ON "AuditEvent"("isNew");
CREATE INDEX "AuditEvent_at_idx" ON "AuditEvent"("at");
CREATE INDEX "AuditEvent_agentId_at_idx" ON "AuditEvent"("agentId", "at");
CREATE INDEX "AuditEvent_kind_at_idx" ON "AuditEvent"("kind", "at");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
