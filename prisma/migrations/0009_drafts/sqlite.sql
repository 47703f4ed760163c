-- CreateTable
CREATE TABLE "Draft" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agentId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "definition" TEXT NOT NULL,
    CONSTRAINT "Draft_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- AlterTable
ALTER TABLE "Call" ADD COLUMN "draftId" TEXT REFERENCES "Draft" ("id") ON DELETE CASCADE ON UPDATE CASCADE;
CREATE INDEX "Call_draftId_idx" ON "Call"("draftId");

-- CreateIndex
CREATE UNIQUE INDEX "Draft_agentId_number_hash_key" ON "Draft"("agentId", "number", "hash");
