-- AlterTable
ALTER TABLE "DograhLink" ADD COLUMN     "draftBase" INTEGER,
ADD COLUMN     "draftGap" TEXT COLLATE "C";

-- AlterTable
ALTER TABLE "ReleaseIntent" ADD COLUMN     "carries" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Release" ADD COLUMN     "replacedFor" TEXT COLLATE "C";
