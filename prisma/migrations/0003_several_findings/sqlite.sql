-- AlterTable
ALTER TABLE "Correction" ADD COLUMN "failureType" TEXT;
ALTER TABLE "Correction" ADD COLUMN "rule" TEXT;
ALTER TABLE "Correction" ADD COLUMN "toolCall" INTEGER;

-- Rebuilding the table would be slow, and would give out the ids of deleted calls again.
ALTER TABLE "Call" ADD COLUMN "checks" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Call" ADD COLUMN "rechecked" BOOLEAN NOT NULL DEFAULT false;

-- CreateIndex
CREATE INDEX "Call_agentId_checks_status_idx" ON "Call"("agentId", "checks", "status");
