-- AlterTable
ALTER TABLE "Channel" ADD COLUMN "clients" TEXT;

-- AlterTable
ALTER TABLE "Verdict" ADD COLUMN "gist" TEXT;
ALTER TABLE "Verdict" ADD COLUMN "words" TEXT;

-- AlterTable
ALTER TABLE "Connection" ADD COLUMN "version" TEXT;

-- AlterTable
ALTER TABLE "Failure" ADD COLUMN "returnedIn" INTEGER;

-- AlterTable
ALTER TABLE "Agent" ADD COLUMN "dograhCopies" TEXT NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "Call" ADD COLUMN "caller" TEXT NOT NULL DEFAULT '';
ALTER TABLE "Call" ADD COLUMN "indexed" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Candidate" ADD COLUMN "rolledBackAt" DATETIME;
ALTER TABLE "Candidate" ADD COLUMN "rolledBackIn" INTEGER;

-- CreateIndex
CREATE INDEX "Call_indexed_idx" ON "Call"("indexed");

-- CreateIndex
CREATE INDEX "Verdict_failureId_gist_idx" ON "Verdict"("failureId", "gist");

-- A watch is now opened with its version.
INSERT INTO "Watch" ("versionId")
SELECT "versionId" FROM "Release" WHERE "candidateId" IS NOT NULL AND "versionId" NOT IN (SELECT "versionId" FROM "Watch");

-- A promoted patch was rolled back if a release, or a return to earlier content, took it out for good.
UPDATE "Candidate" SET "rolledBackIn" = (
  SELECT MIN(v."number") FROM "Release" r JOIN "Version" p ON p."id" = r."versionId"
  JOIN "Version" v ON v."agentId" = p."agentId" AND v."number" > p."number"
  WHERE r."candidateId" = "Candidate"."id"
    AND NOT EXISTS (SELECT 1 FROM "Version" l WHERE l."agentId" = v."agentId" AND l."number" >= v."number" AND l."fixes" LIKE '%' || r."candidateId" || '%')
    AND (v."id" IN (SELECT "versionId" FROM "Release")
      OR EXISTS (SELECT 1 FROM "Version" e WHERE e."agentId" = v."agentId" AND e."number" < v."number" AND e."hash" = v."hash"))
    AND EXISTS (SELECT 1 FROM "Version" b WHERE b."agentId" = v."agentId" AND b."number" = v."number" - 1 AND b."fixes" LIKE '%' || r."candidateId" || '%')
) WHERE "id" IN (SELECT "candidateId" FROM "Release");
UPDATE "Candidate" SET "rolledBackAt" = (
  SELECT MAX(v."createdAt") FROM "Release" r JOIN "Version" p ON p."id" = r."versionId"
  JOIN "Version" v ON v."agentId" = p."agentId" AND v."number" = "Candidate"."rolledBackIn"
  WHERE r."candidateId" = "Candidate"."id"
) WHERE "rolledBackIn" IS NOT NULL;

-- These entries linked to a patch by its place, which an edit changes. Their evidence holds its hash.
UPDATE "AuditEvent" SET "path" = COALESCE((
  SELECT '/patches/' || MAX(c."id") FROM "Candidate" c JOIN "Generation" g ON g."id" = c."generationId"
  WHERE c."patchHash" = SUBSTR("evidence", CASE "kind" WHEN 'review' THEN 11 ELSE 82 END, 64)
    AND "path" LIKE '%repair=' || g."repairId" || '&%'
), "path") WHERE "kind" IN ('review', 'patch_edit');
