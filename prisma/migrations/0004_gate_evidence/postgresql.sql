-- AlterTable
ALTER TABLE "Repair" ADD COLUMN     "accepted" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
ADD COLUMN     "grouped" BOOLEAN;
