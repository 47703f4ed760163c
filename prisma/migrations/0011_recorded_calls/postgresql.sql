-- AlterTable
ALTER TABLE "Call" ADD COLUMN     "recorded" BOOLEAN NOT NULL DEFAULT false;
