-- AlterTable
ALTER TABLE "Repair" ADD COLUMN "accepted" TEXT NOT NULL DEFAULT '[]';
ALTER TABLE "Repair" ADD COLUMN "grouped" BOOLEAN;
