-- AlterTable
ALTER TABLE "Settings" ADD COLUMN     "builtInJudge" BOOLEAN NOT NULL DEFAULT false;
