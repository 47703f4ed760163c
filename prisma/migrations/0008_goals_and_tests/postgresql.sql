-- CreateEnum
CREATE TYPE "TestTarget" AS ENUM ('live', 'draft', 'patch');

-- CreateEnum
CREATE TYPE "TestOutcome" AS ENUM ('pass', 'fail', 'inconclusive', 'open', 'error');

-- AlterEnum
-- This migration adds more than one value to an enum.
-- With PostgreSQL versions 11 and earlier, this is not possible
-- in a single migration. This can be worked around by creating
-- multiple migrations, each migration adding only one value to
-- the enum.


ALTER TYPE "JobKind" ADD VALUE 'suggest';
ALTER TYPE "JobKind" ADD VALUE 'test';
ALTER TYPE "JobKind" ADD VALUE 'briefs';

-- AlterTable
ALTER TABLE "Agent" ADD COLUMN     "goals" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
ADD COLUMN     "promptRules" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
ADD COLUMN     "promptsRead" TEXT COLLATE "C" NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "Watch" ADD COLUMN     "goals" TEXT COLLATE "C" NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "Call" ADD COLUMN     "draftId" TEXT COLLATE "C",
ADD COLUMN     "labelled" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "Draft" (
    "id" TEXT COLLATE "C" NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "number" INTEGER NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "definition" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Draft_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Label" (
    "id" SERIAL NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "total" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Label_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CallLabel" (
    "labelId" INTEGER NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "callId" INTEGER NOT NULL,

    CONSTRAINT "CallLabel_pkey" PRIMARY KEY ("labelId","startedAt","callId")
);

-- CreateTable
CREATE TABLE "Reading" (
    "callId" INTEGER NOT NULL,
    "body" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Reading_pkey" PRIMARY KEY ("callId")
);

-- CreateTable
CREATE TABLE "Scenario" (
    "id" TEXT COLLATE "C" NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "body" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Scenario_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TestRun" (
    "id" TEXT COLLATE "C" NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "target" "TestTarget" NOT NULL,
    "versionId" TEXT COLLATE "C" NOT NULL,
    "title" TEXT COLLATE "C" NOT NULL,
    "revision" INTEGER NOT NULL,
    "model" TEXT COLLATE "C",
    "by" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "workflow" TEXT COLLATE "C",

    CONSTRAINT "TestRun_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TestResult" (
    "id" SERIAL NOT NULL,
    "runId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "callName" TEXT COLLATE "C",
    "planned" INTEGER NOT NULL,
    "played" INTEGER NOT NULL DEFAULT 0,
    "passed" INTEGER NOT NULL DEFAULT 0,
    "outcome" "TestOutcome" NOT NULL DEFAULT 'open',
    "reason" TEXT COLLATE "C" NOT NULL DEFAULT '',
    "edges" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
    "scenario" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "TestResult_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TestTry" (
    "resultId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "summary" TEXT COLLATE "C" NOT NULL,
    "body" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "TestTry_pkey" PRIMARY KEY ("resultId","number")
);

-- CreateIndex
CREATE UNIQUE INDEX "Draft_agentId_number_hash_key" ON "Draft"("agentId", "number", "hash");

-- CreateIndex
CREATE UNIQUE INDEX "Label_agentId_key_key" ON "Label"("agentId", "key");

-- CreateIndex
CREATE INDEX "CallLabel_callId_idx" ON "CallLabel"("callId");

-- CreateIndex
CREATE UNIQUE INDEX "Scenario_agentId_name_key" ON "Scenario"("agentId", "name");

-- CreateIndex
CREATE INDEX "TestRun_agentId_createdAt_idx" ON "TestRun"("agentId", "createdAt");

-- CreateIndex
CREATE INDEX "TestResult_runId_outcome_hash_played_idx" ON "TestResult"("runId", "outcome", "hash", "played");

-- CreateIndex
CREATE INDEX "Call_draftId_idx" ON "Call"("draftId");

-- CreateIndex
CREATE INDEX "Call_labelled_agentId_startedAt_idx" ON "Call"("labelled", "agentId", "startedAt");

-- AddForeignKey
ALTER TABLE "Call" ADD CONSTRAINT "Call_draftId_fkey" FOREIGN KEY ("draftId") REFERENCES "Draft"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Draft" ADD CONSTRAINT "Draft_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Label" ADD CONSTRAINT "Label_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CallLabel" ADD CONSTRAINT "CallLabel_labelId_fkey" FOREIGN KEY ("labelId") REFERENCES "Label"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CallLabel" ADD CONSTRAINT "CallLabel_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reading" ADD CONSTRAINT "Reading_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Scenario" ADD CONSTRAINT "Scenario_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TestRun" ADD CONSTRAINT "TestRun_id_fkey" FOREIGN KEY ("id") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TestResult" ADD CONSTRAINT "TestResult_runId_fkey" FOREIGN KEY ("runId") REFERENCES "TestRun"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TestTry" ADD CONSTRAINT "TestTry_resultId_fkey" FOREIGN KEY ("resultId") REFERENCES "TestResult"("id") ON DELETE CASCADE ON UPDATE CASCADE;
