-- AlterTable
ALTER TABLE "AuditEvent" ADD COLUMN     "isNew" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Job" DROP COLUMN "claimedUntil";

-- CreateIndex
CREATE INDEX "AuditEvent_isNew_idx" ON "AuditEvent"("isNew");
