-- AlterTable
ALTER TABLE "Agent" ADD COLUMN     "choices" TEXT COLLATE "C" NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "replaces" INTEGER;
