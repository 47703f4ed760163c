-- AlterTable
ALTER TABLE "DograhLink" ADD COLUMN     "draftBase" INTEGER,
ADD COLUMN     "draftGap" TEXT COLLATE "C";

-- AlterTable
ALTER TABLE "Failure" ADD COLUMN     "undoneIn" INTEGER;

-- AlterTable
ALTER TABLE "Release" ADD COLUMN     "replacedFor" TEXT COLLATE "C";

-- AlterTable
ALTER TABLE "ReleaseIntent" ADD COLUMN     "carries" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Repair" ADD COLUMN     "releaseFor" TEXT COLLATE "C",
ADD COLUMN     "reuses" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Candidate" ADD COLUMN     "undoneIn" INTEGER;

-- AlterTable
ALTER TABLE "Replay" ADD COLUMN     "reused" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "slot" TEXT COLLATE "C",
ADD COLUMN     "trace" TEXT COLLATE "C";

-- CreateTable
CREATE TABLE "Companion" (
    "versionId" TEXT COLLATE "C" NOT NULL,
    "candidateId" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Companion_pkey" PRIMARY KEY ("versionId","candidateId")
);

-- CreateIndex
CREATE INDEX "Companion_candidateId_idx" ON "Companion"("candidateId");

-- CreateIndex
CREATE INDEX "Repair_releaseFor_idx" ON "Repair"("releaseFor");

-- CreateIndex
CREATE INDEX "Replay_slot_idx" ON "Replay"("slot");

-- AddForeignKey
ALTER TABLE "Companion" ADD CONSTRAINT "Companion_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Release"("versionId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Companion" ADD CONSTRAINT "Companion_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;
