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
CREATE TABLE "new_Job" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "agentId" TEXT NOT NULL,
    "repairId" TEXT,
    "activeKey" TEXT,
    "status" TEXT NOT NULL DEFAULT 'queued',
    "fixedFailureId" TEXT,
    "confirmed" BOOLEAN NOT NULL DEFAULT false,
    "input" TEXT,
    "claim" TEXT,
    "cutOff" INTEGER NOT NULL DEFAULT 0,
    "progress" TEXT,
    "message" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startedAt" DATETIME,
    "finishedAt" DATETIME,
    CONSTRAINT "Job_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Job_repairId_fkey" FOREIGN KEY ("repairId") REFERENCES "Repair" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Job" ("activeKey", "agentId", "claim", "confirmed", "createdAt", "cutOff", "finishedAt", "fixedFailureId", "id", "input", "kind", "message", "progress", "repairId", "startedAt", "status") SELECT "activeKey", "agentId", "claim", "confirmed", "createdAt", "cutOff", "finishedAt", "fixedFailureId", "id", "input", "kind", "message", "progress", "repairId", "startedAt", "status" FROM "Job";
DROP TABLE "Job";
ALTER TABLE "new_Job" RENAME TO "Job";
CREATE UNIQUE INDEX "Job_repairId_key" ON "Job"("repairId");
CREATE UNIQUE INDEX "Job_activeKey_key" ON "Job"("activeKey");
CREATE UNIQUE INDEX "Job_claim_key" ON "Job"("claim");
CREATE INDEX "Job_status_createdAt_idx" ON "Job"("status", "createdAt");
CREATE INDEX "Job_agentId_kind_createdAt_idx" ON "Job"("agentId", "kind", "createdAt");
CREATE INDEX "Job_fixedFailureId_idx" ON "Job"("fixedFailureId");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
