-- AlterTable
ALTER TABLE "AuditEvent" ADD COLUMN     "isNew" BOOLEAN NOT NULL DEFAULT false;

-- CreateIndex
CREATE INDEX "AuditEvent_isNew_idx" ON "AuditEvent"("isNew");
