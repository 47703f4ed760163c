-- AlterTable
ALTER TABLE "DograhLink" ADD COLUMN "draftBase" INTEGER;
ALTER TABLE "DograhLink" ADD COLUMN "draftGap" TEXT;

-- AlterTable
ALTER TABLE "Release" ADD COLUMN "replacedFor" TEXT;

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
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
