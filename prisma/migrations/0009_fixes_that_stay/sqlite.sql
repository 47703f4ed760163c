-- AlterTable
ALTER TABLE "DograhLink" ADD COLUMN "draftBase" INTEGER;
ALTER TABLE "DograhLink" ADD COLUMN "draftGap" TEXT;

-- AlterTable
ALTER TABLE "Failure" ADD COLUMN "undoneIn" INTEGER;

-- AlterTable
ALTER TABLE "Release" ADD COLUMN "replacedFor" TEXT;

-- AlterTable
ALTER TABLE "Candidate" ADD COLUMN "undoneIn" INTEGER;

-- CreateTable
CREATE TABLE "Companion" (
    "versionId" TEXT NOT NULL,
    "candidateId" TEXT NOT NULL,

    PRIMARY KEY ("versionId", "candidateId"),
    CONSTRAINT "Companion_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Release" ("versionId") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Companion_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_ReleaseIntent" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agentId" TEXT NOT NULL,
    "openFor" TEXT,
    "expected" INTEGER NOT NULL,
    "sealedWorkflow" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "fixes" TEXT NOT NULL,
    "release" TEXT NOT NULL,
    "keepDraft" BOOLEAN NOT NULL,
    "carries" BOOLEAN NOT NULL DEFAULT false,
    "dropKeys" BOOLEAN NOT NULL,
    "swapsModel" BOOLEAN NOT NULL DEFAULT false,
    "sealedDraft" TEXT,
    "published" INTEGER,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "problem" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "ReleaseIntent_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_ReleaseIntent" ("agentId", "attempts", "createdAt", "dropKeys", "expected", "fixes", "hash", "id", "keepDraft", "openFor", "problem", "published", "release", "sealedDraft", "sealedWorkflow", "swapsModel", "updatedAt") SELECT "agentId", "attempts", "createdAt", "dropKeys", "expected", "fixes", "hash", "id", "keepDraft", "openFor", "problem", "published", "release", "sealedDraft", "sealedWorkflow", "swapsModel", "updatedAt" FROM "ReleaseIntent";
DROP TABLE "ReleaseIntent";
ALTER TABLE "new_ReleaseIntent" RENAME TO "ReleaseIntent";
CREATE UNIQUE INDEX "ReleaseIntent_openFor_key" ON "ReleaseIntent"("openFor");
CREATE INDEX "ReleaseIntent_agentId_createdAt_idx" ON "ReleaseIntent"("agentId", "createdAt");
CREATE TABLE "new_Repair" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "failureId" TEXT,
    "baseVersionId" TEXT NOT NULL,
    "model" TEXT,
    "recorded" BOOLEAN NOT NULL DEFAULT false,
    "thorough" BOOLEAN NOT NULL DEFAULT false,
    "replaysOnly" BOOLEAN NOT NULL DEFAULT false,
    "reuses" BOOLEAN NOT NULL DEFAULT false,
    "releaseFor" TEXT,
    "automatic" BOOLEAN NOT NULL DEFAULT false,
    "hint" TEXT,
    "followUpAt" DATETIME,
    "tries" INTEGER NOT NULL DEFAULT 0,
    "stepProblem" TEXT,
    "requests" INTEGER NOT NULL DEFAULT 0,
    "grouped" BOOLEAN,
    "accepted" TEXT NOT NULL DEFAULT '[]',
    "callsLeftOut" INTEGER NOT NULL DEFAULT 0,
    "documentNames" TEXT NOT NULL DEFAULT '{}',
    "revision" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Repair_failureId_fkey" FOREIGN KEY ("failureId") REFERENCES "Failure" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Repair_baseVersionId_fkey" FOREIGN KEY ("baseVersionId") REFERENCES "Version" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Repair" ("accepted", "automatic", "baseVersionId", "callsLeftOut", "createdAt", "documentNames", "failureId", "followUpAt", "grouped", "hint", "id", "model", "recorded", "replaysOnly", "requests", "revision", "stepProblem", "thorough", "tries") SELECT "accepted", "automatic", "baseVersionId", "callsLeftOut", "createdAt", "documentNames", "failureId", "followUpAt", "grouped", "hint", "id", "model", "recorded", "replaysOnly", "requests", "revision", "stepProblem", "thorough", "tries" FROM "Repair";
DROP TABLE "Repair";
ALTER TABLE "new_Repair" RENAME TO "Repair";
CREATE INDEX "Repair_failureId_createdAt_idx" ON "Repair"("failureId", "createdAt");
CREATE INDEX "Repair_followUpAt_idx" ON "Repair"("followUpAt");
CREATE INDEX "Repair_releaseFor_idx" ON "Repair"("releaseFor");
CREATE TABLE "new_Replay" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repairId" TEXT NOT NULL,
    "generation" INTEGER NOT NULL,
    "patchHash" TEXT NOT NULL,
    "caseId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "result" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "slot" TEXT,
    "trace" TEXT,
    "reused" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "Replay_repairId_fkey" FOREIGN KEY ("repairId") REFERENCES "Repair" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Replay" ("body", "caseId", "generation", "id", "key", "patchHash", "repairId", "result") SELECT "body", "caseId", "generation", "id", "key", "patchHash", "repairId", "result" FROM "Replay";
DROP TABLE "Replay";
ALTER TABLE "new_Replay" RENAME TO "Replay";
CREATE INDEX "Replay_repairId_key_idx" ON "Replay"("repairId", "key");
CREATE INDEX "Replay_slot_idx" ON "Replay"("slot");
CREATE UNIQUE INDEX "Replay_repairId_generation_patchHash_caseId_key_key" ON "Replay"("repairId", "generation", "patchHash", "caseId", "key");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "Companion_candidateId_idx" ON "Companion"("candidateId");
