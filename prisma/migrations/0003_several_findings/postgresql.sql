-- AlterEnum
ALTER TYPE "CallStatus" ADD VALUE 'partly_checked';

-- AlterTable
ALTER TABLE "Call" ADD COLUMN     "checks" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "rechecked" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Correction" ADD COLUMN     "failureType" TEXT COLLATE "C",
ADD COLUMN     "rule" TEXT COLLATE "C",
ADD COLUMN     "toolCall" INTEGER;

-- CreateIndex
CREATE INDEX "Call_agentId_checks_status_idx" ON "Call"("agentId", "checks", "status");
