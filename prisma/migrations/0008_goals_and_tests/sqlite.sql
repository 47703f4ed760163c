-- CreateTable
CREATE TABLE "Draft" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agentId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "definition" TEXT NOT NULL,
    CONSTRAINT "Draft_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Label" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "agentId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "total" INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT "Label_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "CallLabel" (
    "labelId" INTEGER NOT NULL,
    "startedAt" DATETIME NOT NULL,
    "callId" INTEGER NOT NULL,

    PRIMARY KEY ("labelId", "startedAt", "callId"),
    CONSTRAINT "CallLabel_labelId_fkey" FOREIGN KEY ("labelId") REFERENCES "Label" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "CallLabel_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Reading" (
    "callId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "body" TEXT NOT NULL,
    CONSTRAINT "Reading_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Scenario" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agentId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Scenario_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "TestRun" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agentId" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "versionId" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "model" TEXT,
    "by" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "workflow" TEXT,
    CONSTRAINT "TestRun_id_fkey" FOREIGN KEY ("id") REFERENCES "Job" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "TestResult" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "runId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "callName" TEXT,
    "planned" INTEGER NOT NULL,
    "played" INTEGER NOT NULL DEFAULT 0,
    "passed" INTEGER NOT NULL DEFAULT 0,
    "outcome" TEXT NOT NULL DEFAULT 'open',
    "reason" TEXT NOT NULL DEFAULT '',
    "edges" TEXT NOT NULL DEFAULT '[]',
    "scenario" TEXT NOT NULL,
    CONSTRAINT "TestResult_runId_fkey" FOREIGN KEY ("runId") REFERENCES "TestRun" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "TestTry" (
    "resultId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "summary" TEXT NOT NULL,
    "body" TEXT NOT NULL,

    PRIMARY KEY ("resultId", "number"),
    CONSTRAINT "TestTry_resultId_fkey" FOREIGN KEY ("resultId") REFERENCES "TestResult" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- AlterTable
ALTER TABLE "Agent" ADD COLUMN "promptRules" TEXT NOT NULL DEFAULT '[]';
ALTER TABLE "Agent" ADD COLUMN "promptsRead" TEXT NOT NULL DEFAULT '[]';
ALTER TABLE "Agent" ADD COLUMN "goals" TEXT NOT NULL DEFAULT '[]';
ALTER TABLE "Watch" ADD COLUMN "goals" TEXT NOT NULL DEFAULT '[]';
ALTER TABLE "Call" ADD COLUMN "draftId" TEXT REFERENCES "Draft" ("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Call" ADD COLUMN "labelled" BOOLEAN NOT NULL DEFAULT false;
CREATE INDEX "Call_draftId_idx" ON "Call"("draftId");
CREATE INDEX "Call_labelled_agentId_startedAt_idx" ON "Call"("labelled", "agentId", "startedAt");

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
