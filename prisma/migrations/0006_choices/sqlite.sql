-- AlterTable
ALTER TABLE "Agent" ADD COLUMN "choices" TEXT NOT NULL DEFAULT '[]';
