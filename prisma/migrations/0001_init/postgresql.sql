-- CreateEnum
CREATE TYPE "Role" AS ENUM ('viewer', 'designer', 'admin', 'owner');

-- CreateEnum
CREATE TYPE "SensoScope" AS ENUM ('off', 'uploads', 'organisation');

-- CreateEnum
CREATE TYPE "WatchState" AS ENUM ('too_early', 'holding', 'failure_back', 'worse');

-- CreateEnum
CREATE TYPE "ChannelKind" AS ENUM ('slack', 'webhook');

-- CreateEnum
CREATE TYPE "CallStatus" AS ENUM ('pending', 'wrong', 'correct', 'nothing_to_check', 'inconclusive');

-- CreateEnum
CREATE TYPE "RunState" AS ENUM ('waiting', 'awaiting_log', 'failed', 'imported', 'draft_test', 'editor_test', 'unknown_version', 'no_log', 'unreadable');

-- CreateEnum
CREATE TYPE "DismissReason" AS ENUM ('answer_right', 'source_outdated', 'not_important');

-- CreateEnum
CREATE TYPE "JobKind" AS ENUM ('check', 'probe', 'repair', 'edit', 'same_shape', 'senso', 'sync', 'routes', 'ask');

-- CreateEnum
CREATE TYPE "JobStatus" AS ENUM ('queued', 'running', 'done', 'failed', 'cancelled');

-- CreateEnum
CREATE TYPE "RepairOutcome" AS ENUM ('fix_found', 'no_fix', 'inconclusive');

-- CreateEnum
CREATE TYPE "GateOutcome" AS ENUM ('survived', 'rejected', 'inconclusive');

-- CreateEnum
CREATE TYPE "Judgement" AS ENUM ('approved', 'rejected');

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "email" TEXT COLLATE "C" NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT COLLATE "C",
    "role" "Role" NOT NULL DEFAULT 'viewer',
    "client" TEXT COLLATE "C",
    "linksAfter" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT COLLATE "C" NOT NULL,
    "token" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C" NOT NULL,
    "ipAddress" TEXT COLLATE "C",
    "userAgent" TEXT COLLATE "C",
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C" NOT NULL,
    "accountId" TEXT COLLATE "C" NOT NULL,
    "providerId" TEXT COLLATE "C" NOT NULL,
    "password" TEXT COLLATE "C",
    "accessToken" TEXT COLLATE "C",
    "refreshToken" TEXT COLLATE "C",
    "idToken" TEXT COLLATE "C",
    "accessTokenExpiresAt" TIMESTAMP(3),
    "refreshTokenExpiresAt" TIMESTAMP(3),
    "scope" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT COLLATE "C" NOT NULL,
    "identifier" TEXT COLLATE "C" NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "digest" TEXT COLLATE "C" NOT NULL,
    "ending" TEXT COLLATE "C" NOT NULL,
    "role" "Role" NOT NULL,
    "client" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" TIMESTAMP(3),

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Agent" (
    "id" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "origin" TEXT COLLATE "C",
    "recordedWith" TEXT COLLATE "C",
    "tools" TEXT COLLATE "C" NOT NULL,
    "rules" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
    "senso" "SensoScope" NOT NULL DEFAULT 'off',
    "sensoUploads" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
    "toolSamples" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
    "sampleRate" DOUBLE PRECISION NOT NULL DEFAULT 1,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "client" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Agent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Document" (
    "id" SERIAL NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "number" INTEGER NOT NULL,
    "version" TEXT COLLATE "C",
    "bytes" BYTEA,
    "validFrom" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Document_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Automation" (
    "agentId" TEXT COLLATE "C" NOT NULL,
    "repairs" BOOLEAN NOT NULL,
    "repairsPerDay" INTEGER NOT NULL,
    "promotingSince" TIMESTAMP(3),
    "rules" TEXT COLLATE "C" NOT NULL,
    "lookAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "notice" TEXT COLLATE "C",

    CONSTRAINT "Automation_pkey" PRIMARY KEY ("agentId")
);

-- CreateTable
CREATE TABLE "Pause" (
    "id" INTEGER NOT NULL,
    "by" TEXT COLLATE "C" NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Pause_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Watch" (
    "versionId" TEXT COLLATE "C" NOT NULL,
    "state" "WatchState" NOT NULL DEFAULT 'too_early',
    "calls" INTEGER NOT NULL DEFAULT 0,
    "wrong" INTEGER NOT NULL DEFAULT 0,
    "undecided" INTEGER NOT NULL DEFAULT 0,
    "callsBefore" INTEGER NOT NULL DEFAULT 0,
    "wrongBefore" INTEGER NOT NULL DEFAULT 0,
    "recurred" INTEGER NOT NULL DEFAULT 0,
    "checkedAlike" BOOLEAN NOT NULL DEFAULT true,
    "counted" TEXT COLLATE "C" NOT NULL DEFAULT '{}',
    "due" INTEGER NOT NULL DEFAULT 1,
    "rollBackAt" TIMESTAMP(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "problem" TEXT COLLATE "C",

    CONSTRAINT "Watch_pkey" PRIMARY KEY ("versionId")
);

-- CreateTable
CREATE TABLE "Channel" (
    "id" TEXT COLLATE "C" NOT NULL,
    "kind" "ChannelKind" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "host" TEXT COLLATE "C" NOT NULL,
    "sealedUrl" TEXT COLLATE "C" NOT NULL,
    "sealedSigningKey" TEXT COLLATE "C",
    "muted" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Channel_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Alert" (
    "id" TEXT COLLATE "C" NOT NULL,
    "channelId" TEXT COLLATE "C" NOT NULL,
    "topic" TEXT COLLATE "C" NOT NULL,
    "agentId" TEXT COLLATE "C",
    "text" TEXT COLLATE "C" NOT NULL,
    "path" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMP(3),
    "sentAt" TIMESTAMP(3),
    "problem" TEXT COLLATE "C",

    CONSTRAINT "Alert_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditEvent" (
    "id" SERIAL NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "kind" TEXT COLLATE "C" NOT NULL,
    "agentId" TEXT COLLATE "C",
    "by" TEXT COLLATE "C" NOT NULL,
    "summary" TEXT COLLATE "C" NOT NULL,
    "why" TEXT COLLATE "C" NOT NULL DEFAULT '',
    "path" TEXT COLLATE "C",
    "evidence" TEXT COLLATE "C" NOT NULL DEFAULT '{}',

    CONSTRAINT "AuditEvent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "KeyCheck" (
    "id" INTEGER NOT NULL,
    "fingerprint" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "KeyCheck_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Call" (
    "id" SERIAL NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "versionId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    "pinned" BOOLEAN NOT NULL DEFAULT false,
    "pinnedAt" TIMESTAMP(3),
    "correctedAt" TIMESTAMP(3),
    "opening" TEXT COLLATE "C" NOT NULL,
    "status" "CallStatus" NOT NULL DEFAULT 'pending',
    "standard" TEXT COLLATE "C" NOT NULL DEFAULT '',
    "due" INTEGER NOT NULL DEFAULT 1,
    "startedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Call_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Transcript" (
    "callId" INTEGER NOT NULL,
    "words" TEXT COLLATE "C" NOT NULL DEFAULT '',
    "body" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Transcript_pkey" PRIMARY KEY ("callId")
);

-- CreateTable
CREATE TABLE "Verdict" (
    "callId" INTEGER NOT NULL,
    "turn" INTEGER NOT NULL,
    "outcome" TEXT COLLATE "C" NOT NULL,
    "finding" TEXT COLLATE "C" NOT NULL,
    "judged" TEXT COLLATE "C",
    "failureId" TEXT COLLATE "C",
    "trendDay" INTEGER,

    CONSTRAINT "Verdict_pkey" PRIMARY KEY ("callId","turn")
);

-- CreateTable
CREATE TABLE "Correction" (
    "callId" INTEGER NOT NULL,
    "turn" INTEGER NOT NULL,
    "outcome" TEXT COLLATE "C",
    "truth" TEXT COLLATE "C",
    "node" TEXT COLLATE "C",
    "original" TEXT COLLATE "C",
    "judge" TEXT COLLATE "C",
    "judgeOutcome" TEXT COLLATE "C",
    "agreed" BOOLEAN NOT NULL DEFAULT false,
    "by" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Correction_pkey" PRIMARY KEY ("callId","turn")
);

-- CreateTable
CREATE TABLE "Connection" (
    "id" TEXT COLLATE "C" NOT NULL,
    "url" TEXT COLLATE "C" NOT NULL,
    "editorUrl" TEXT COLLATE "C",
    "sealedKey" TEXT COLLATE "C" NOT NULL,
    "keyEnding" TEXT COLLATE "C" NOT NULL DEFAULT '',
    "readOnly" BOOLEAN NOT NULL DEFAULT false,
    "cueDigest" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Connection_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DograhLink" (
    "agentId" TEXT COLLATE "C" NOT NULL,
    "connectionId" TEXT COLLATE "C" NOT NULL,
    "workflowId" INTEGER NOT NULL,
    "hasDraft" BOOLEAN NOT NULL DEFAULT false,
    "syncedAt" TIMESTAMP(3),
    "problem" TEXT COLLATE "C",
    "dueAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "cuedAt" TIMESTAMP(3),
    "goneRuns" INTEGER NOT NULL DEFAULT 0,
    "checksFrom" TIMESTAMP(3),
    "checksTests" BOOLEAN NOT NULL DEFAULT false,
    "documentsToAdopt" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
    "documentProblems" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
    "routes" TEXT COLLATE "C",

    CONSTRAINT "DograhLink_pkey" PRIMARY KEY ("agentId")
);

-- CreateTable
CREATE TABLE "DograhRun" (
    "agentId" TEXT COLLATE "C" NOT NULL,
    "runId" INTEGER NOT NULL,
    "definitionId" INTEGER,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "state" "RunState" NOT NULL DEFAULT 'waiting',
    "callId" INTEGER,
    "missingSince" TIMESTAMP(3),
    "retryAt" TIMESTAMP(3),

    CONSTRAINT "DograhRun_pkey" PRIMARY KEY ("agentId","runId")
);

-- CreateTable
CREATE TABLE "Failure" (
    "id" TEXT COLLATE "C" NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "title" TEXT COLLATE "C" NOT NULL,
    "blame" TEXT COLLATE "C" NOT NULL,
    "example" TEXT COLLATE "C" NOT NULL,
    "callCount" INTEGER NOT NULL DEFAULT 0,
    "firstSeen" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastSeen" TIMESTAMP(3) NOT NULL,
    "resolvedIn" INTEGER,
    "regressed" BOOLEAN NOT NULL DEFAULT false,
    "correctedAt" TIMESTAMP(3),
    "dismissedAt" TIMESTAMP(3),
    "dismissedBy" TEXT COLLATE "C",
    "dismissedWhy" "DismissReason",

    CONSTRAINT "Failure_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Job" (
    "id" TEXT COLLATE "C" NOT NULL,
    "kind" "JobKind" NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "repairId" TEXT COLLATE "C",
    "activeKey" TEXT COLLATE "C",
    "status" "JobStatus" NOT NULL DEFAULT 'queued',
    "fixedFailureId" TEXT COLLATE "C",
    "confirmed" BOOLEAN NOT NULL DEFAULT false,
    "input" TEXT COLLATE "C",
    "claim" TEXT COLLATE "C",
    "claimedUntil" TIMESTAMP(3),
    "cutOff" INTEGER NOT NULL DEFAULT 0,
    "progress" TEXT COLLATE "C",
    "message" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startedAt" TIMESTAMP(3),
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Job_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Lease" (
    "name" TEXT COLLATE "C" NOT NULL,
    "holder" TEXT COLLATE "C" NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Lease_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "RateLimit" (
    "model" TEXT COLLATE "C" NOT NULL,
    "resumeAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "RateLimit_pkey" PRIMARY KEY ("model")
);

-- CreateTable
CREATE TABLE "Spend" (
    "account" TEXT COLLATE "C" NOT NULL,
    "requests" INTEGER NOT NULL,
    "inputTokens" DOUBLE PRECISION NOT NULL,
    "cachedTokens" DOUBLE PRECISION NOT NULL,
    "outputTokens" DOUBLE PRECISION NOT NULL,
    "cost" DOUBLE PRECISION NOT NULL,
    "unpricedRequests" INTEGER NOT NULL,
    "estimatedRequests" INTEGER NOT NULL,
    "jobId" TEXT COLLATE "C",

    CONSTRAINT "Spend_pkey" PRIMARY KEY ("account")
);

-- CreateTable
CREATE TABLE "Fix" (
    "seq" SERIAL NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "family" TEXT COLLATE "C" NOT NULL,
    "shape" TEXT COLLATE "C" NOT NULL,
    "ruleId" TEXT COLLATE "C" NOT NULL,
    "rule" TEXT COLLATE "C" NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "agentName" TEXT COLLATE "C" NOT NULL,
    "repairId" TEXT COLLATE "C" NOT NULL,
    "recalled" BOOLEAN NOT NULL,
    "replay" TEXT COLLATE "C" NOT NULL,
    "decision" TEXT COLLATE "C" NOT NULL,
    "reason" TEXT COLLATE "C" NOT NULL,
    "indexedIn" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Fix_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "ShapeVector" (
    "shape" TEXT COLLATE "C" NOT NULL,
    "family" TEXT COLLATE "C" NOT NULL,
    "vector" BYTEA NOT NULL,

    CONSTRAINT "ShapeVector_pkey" PRIMARY KEY ("shape")
);

-- CreateTable
CREATE TABLE "RetiredRule" (
    "ruleId" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "RetiredRule_pkey" PRIMARY KEY ("ruleId")
);

-- CreateTable
CREATE TABLE "Recipient" (
    "agentId" TEXT COLLATE "C" NOT NULL,
    "host" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Recipient_pkey" PRIMARY KEY ("agentId","host")
);

-- CreateTable
CREATE TABLE "Erasure" (
    "id" SERIAL NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "callName" TEXT COLLATE "C" NOT NULL,
    "results" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Erasure_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Retention" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "days" INTEGER NOT NULL,

    CONSTRAINT "Retention_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Version" (
    "id" TEXT COLLATE "C" NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "number" INTEGER NOT NULL,
    "dograhId" INTEGER,
    "definition" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "fixes" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Version_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Release" (
    "versionId" TEXT COLLATE "C" NOT NULL,
    "candidateId" TEXT COLLATE "C",
    "restores" INTEGER,
    "removes" TEXT COLLATE "C",
    "editId" TEXT COLLATE "C",
    "reproduced" BOOLEAN NOT NULL DEFAULT true,
    "by" TEXT COLLATE "C" NOT NULL,
    "automatic" BOOLEAN NOT NULL DEFAULT false,
    "why" TEXT COLLATE "C" NOT NULL DEFAULT '',

    CONSTRAINT "Release_pkey" PRIMARY KEY ("versionId")
);

-- CreateTable
CREATE TABLE "ReleaseIntent" (
    "id" TEXT COLLATE "C" NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "openFor" TEXT COLLATE "C",
    "expected" INTEGER NOT NULL,
    "sealedWorkflow" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "fixes" TEXT COLLATE "C" NOT NULL,
    "release" TEXT COLLATE "C" NOT NULL,
    "keepDraft" BOOLEAN NOT NULL,
    "dropKeys" BOOLEAN NOT NULL,
    "swapsModel" BOOLEAN NOT NULL DEFAULT false,
    "sealedDraft" TEXT COLLATE "C",
    "published" INTEGER,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "problem" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "ReleaseIntent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Repair" (
    "id" TEXT COLLATE "C" NOT NULL,
    "failureId" TEXT COLLATE "C",
    "baseVersionId" TEXT COLLATE "C" NOT NULL,
    "model" TEXT COLLATE "C",
    "recorded" BOOLEAN NOT NULL DEFAULT false,
    "thorough" BOOLEAN NOT NULL DEFAULT false,
    "replaysOnly" BOOLEAN NOT NULL DEFAULT false,
    "automatic" BOOLEAN NOT NULL DEFAULT false,
    "hint" TEXT COLLATE "C",
    "followUpAt" TIMESTAMP(3),
    "tries" INTEGER NOT NULL DEFAULT 0,
    "stepProblem" TEXT COLLATE "C",
    "requests" INTEGER NOT NULL DEFAULT 0,
    "callsLeftOut" INTEGER NOT NULL DEFAULT 0,
    "documentNames" TEXT COLLATE "C" NOT NULL DEFAULT '{}',
    "revision" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Repair_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Generation" (
    "id" TEXT COLLATE "C" NOT NULL,
    "repairId" TEXT COLLATE "C" NOT NULL,
    "number" INTEGER NOT NULL,
    "cases" TEXT COLLATE "C" NOT NULL DEFAULT '[]',
    "outcome" "RepairOutcome",
    "reason" TEXT COLLATE "C",
    "recommended" INTEGER,
    "memoryNotice" TEXT COLLATE "C",

    CONSTRAINT "Generation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Candidate" (
    "id" TEXT COLLATE "C" NOT NULL,
    "generationId" TEXT COLLATE "C" NOT NULL,
    "position" INTEGER NOT NULL,
    "operator" TEXT COLLATE "C" NOT NULL,
    "body" TEXT COLLATE "C" NOT NULL,
    "patchHash" TEXT COLLATE "C" NOT NULL,
    "step" TEXT COLLATE "C",
    "outcome" "GateOutcome",
    "decision" TEXT COLLATE "C",
    "harmless" BOOLEAN NOT NULL DEFAULT false,
    "rejectedAt" TIMESTAMP(3),
    "flaw" TEXT COLLATE "C",
    "fromMemory" BOOLEAN NOT NULL DEFAULT false,
    "updatedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "opinion" TEXT COLLATE "C",
    "editedBy" TEXT COLLATE "C",
    "editOfId" TEXT COLLATE "C",

    CONSTRAINT "Candidate_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Replay" (
    "id" SERIAL NOT NULL,
    "repairId" TEXT COLLATE "C" NOT NULL,
    "generation" INTEGER NOT NULL,
    "patchHash" TEXT COLLATE "C" NOT NULL,
    "caseId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "result" TEXT COLLATE "C" NOT NULL,
    "body" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Replay_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Review" (
    "candidateId" TEXT COLLATE "C" NOT NULL,
    "number" INTEGER NOT NULL,
    "judgement" "Judgement" NOT NULL,
    "reason" TEXT COLLATE "C",
    "note" TEXT COLLATE "C" NOT NULL,
    "by" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Review_pkey" PRIMARY KEY ("candidateId","number")
);

-- CreateTable
CREATE TABLE "Ask" (
    "id" TEXT COLLATE "C" NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "versionId" TEXT COLLATE "C" NOT NULL,
    "candidateId" TEXT COLLATE "C",
    "callName" TEXT COLLATE "C",
    "lines" TEXT COLLATE "C" NOT NULL,
    "answers" TEXT COLLATE "C" NOT NULL DEFAULT '{}',
    "jobId" TEXT COLLATE "C" NOT NULL,
    "by" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Ask_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LockedPassage" (
    "id" TEXT COLLATE "C" NOT NULL,
    "agentId" TEXT COLLATE "C" NOT NULL,
    "text" TEXT COLLATE "C" NOT NULL,
    "by" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "LockedPassage_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Settings" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "provider" TEXT COLLATE "C" NOT NULL,
    "baseUrl" TEXT COLLATE "C" NOT NULL,
    "sealedKey" TEXT COLLATE "C",
    "agentModel" TEXT COLLATE "C" NOT NULL,
    "judgeModel" TEXT COLLATE "C" NOT NULL,
    "proposerModel" TEXT COLLATE "C" NOT NULL,
    "prices" TEXT COLLATE "C" NOT NULL,
    "limits" TEXT COLLATE "C" NOT NULL,
    "sensoUrl" TEXT COLLATE "C" NOT NULL DEFAULT '',
    "sealedSensoKey" TEXT COLLATE "C",
    "guildWorkspace" TEXT COLLATE "C" NOT NULL DEFAULT '',
    "guildAgent" TEXT COLLATE "C" NOT NULL DEFAULT '',
    "sealedGuildKey" TEXT COLLATE "C",
    "thorough" BOOLEAN NOT NULL DEFAULT false,
    "probesOthers" BOOLEAN NOT NULL DEFAULT true,
    "examplesRemoved" BOOLEAN NOT NULL DEFAULT false,
    "indexKind" TEXT COLLATE "C" NOT NULL DEFAULT '',
    "indexUrl" TEXT COLLATE "C" NOT NULL DEFAULT '',
    "indexCollection" TEXT COLLATE "C" NOT NULL DEFAULT '',
    "sealedIndexKey" TEXT COLLATE "C",

    CONSTRAINT "Settings_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Account_userId_key" ON "Account"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_digest_key" ON "ApiToken"("digest");

-- CreateIndex
CREATE INDEX "ApiToken_userId_idx" ON "ApiToken"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Agent_origin_key" ON "Agent"("origin");

-- CreateIndex
CREATE UNIQUE INDEX "Document_agentId_name_number_key" ON "Document"("agentId", "name", "number");

-- CreateIndex
CREATE INDEX "Watch_due_idx" ON "Watch"("due");

-- CreateIndex
CREATE INDEX "Watch_rollBackAt_idx" ON "Watch"("rollBackAt");

-- CreateIndex
CREATE INDEX "Alert_dueAt_idx" ON "Alert"("dueAt");

-- CreateIndex
CREATE INDEX "Alert_channelId_createdAt_idx" ON "Alert"("channelId", "createdAt");

-- CreateIndex
CREATE INDEX "AuditEvent_at_idx" ON "AuditEvent"("at");

-- CreateIndex
CREATE INDEX "AuditEvent_agentId_at_idx" ON "AuditEvent"("agentId", "at");

-- CreateIndex
CREATE INDEX "AuditEvent_kind_at_idx" ON "AuditEvent"("kind", "at");

-- CreateIndex
CREATE INDEX "Call_startedAt_id_simulated_status_agentId_idx" ON "Call"("startedAt", "id", "simulated", "status", "agentId");

-- CreateIndex
CREATE INDEX "Call_agentId_startedAt_id_idx" ON "Call"("agentId", "startedAt", "id");

-- CreateIndex
CREATE INDEX "Call_agentId_status_startedAt_id_idx" ON "Call"("agentId", "status", "startedAt", "id");

-- CreateIndex
CREATE INDEX "Call_agentId_status_simulated_idx" ON "Call"("agentId", "status", "simulated");

-- CreateIndex
CREATE INDEX "Call_simulated_status_agentId_startedAt_idx" ON "Call"("simulated", "status", "agentId", "startedAt");

-- CreateIndex
CREATE INDEX "Call_versionId_simulated_status_idx" ON "Call"("versionId", "simulated", "status");

-- CreateIndex
CREATE INDEX "Call_versionId_startedAt_idx" ON "Call"("versionId", "startedAt");

-- CreateIndex
CREATE INDEX "Call_agentId_due_idx" ON "Call"("agentId", "due");

-- CreateIndex
CREATE INDEX "Call_agentId_simulated_idx" ON "Call"("agentId", "simulated");

-- CreateIndex
CREATE INDEX "Call_agentId_pinnedAt_idx" ON "Call"("agentId", "pinnedAt");

-- CreateIndex
CREATE INDEX "Call_agentId_correctedAt_idx" ON "Call"("agentId", "correctedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Call_agentId_hash_key" ON "Call"("agentId", "hash");

-- CreateIndex
CREATE UNIQUE INDEX "Call_agentId_name_key" ON "Call"("agentId", "name");

-- CreateIndex
CREATE INDEX "Verdict_failureId_callId_idx" ON "Verdict"("failureId", "callId");

-- CreateIndex
CREATE INDEX "Verdict_failureId_trendDay_idx" ON "Verdict"("failureId", "trendDay");

-- CreateIndex
CREATE UNIQUE INDEX "DograhLink_connectionId_workflowId_key" ON "DograhLink"("connectionId", "workflowId");

-- CreateIndex
CREATE INDEX "DograhRun_agentId_state_createdAt_idx" ON "DograhRun"("agentId", "state", "createdAt");

-- CreateIndex
CREATE INDEX "DograhRun_callId_idx" ON "DograhRun"("callId");

-- CreateIndex
CREATE INDEX "Failure_regressed_lastSeen_idx" ON "Failure"("regressed", "lastSeen");

-- CreateIndex
CREATE UNIQUE INDEX "Failure_agentId_key_key" ON "Failure"("agentId", "key");

-- CreateIndex
CREATE UNIQUE INDEX "Job_repairId_key" ON "Job"("repairId");

-- CreateIndex
CREATE UNIQUE INDEX "Job_activeKey_key" ON "Job"("activeKey");

-- CreateIndex
CREATE UNIQUE INDEX "Job_claim_key" ON "Job"("claim");

-- CreateIndex
CREATE INDEX "Job_status_createdAt_idx" ON "Job"("status", "createdAt");

-- CreateIndex
CREATE INDEX "Job_agentId_kind_createdAt_idx" ON "Job"("agentId", "kind", "createdAt");

-- CreateIndex
CREATE INDEX "Job_fixedFailureId_idx" ON "Job"("fixedFailureId");

-- CreateIndex
CREATE UNIQUE INDEX "Spend_jobId_key" ON "Spend"("jobId");

-- CreateIndex
CREATE UNIQUE INDEX "Fix_id_key" ON "Fix"("id");

-- CreateIndex
CREATE INDEX "Fix_family_shape_ruleId_replay_decision_reason_idx" ON "Fix"("family", "shape", "ruleId", "replay", "decision", "reason");

-- CreateIndex
CREATE INDEX "Fix_ruleId_shape_decision_idx" ON "Fix"("ruleId", "shape", "decision");

-- CreateIndex
CREATE INDEX "Fix_indexedIn_idx" ON "Fix"("indexedIn");

-- CreateIndex
CREATE INDEX "Erasure_agentId_idx" ON "Erasure"("agentId");

-- CreateIndex
CREATE UNIQUE INDEX "Version_agentId_number_key" ON "Version"("agentId", "number");

-- CreateIndex
CREATE INDEX "Release_candidateId_idx" ON "Release"("candidateId");

-- CreateIndex
CREATE UNIQUE INDEX "ReleaseIntent_openFor_key" ON "ReleaseIntent"("openFor");

-- CreateIndex
CREATE INDEX "ReleaseIntent_agentId_createdAt_idx" ON "ReleaseIntent"("agentId", "createdAt");

-- CreateIndex
CREATE INDEX "Repair_failureId_createdAt_idx" ON "Repair"("failureId", "createdAt");

-- CreateIndex
CREATE INDEX "Repair_followUpAt_idx" ON "Repair"("followUpAt");

-- CreateIndex
CREATE UNIQUE INDEX "Generation_repairId_number_key" ON "Generation"("repairId", "number");

-- CreateIndex
CREATE UNIQUE INDEX "Candidate_editOfId_key" ON "Candidate"("editOfId");

-- CreateIndex
CREATE INDEX "Candidate_patchHash_idx" ON "Candidate"("patchHash");

-- CreateIndex
CREATE INDEX "Candidate_updatedAt_idx" ON "Candidate"("updatedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Candidate_generationId_position_key" ON "Candidate"("generationId", "position");

-- CreateIndex
CREATE INDEX "Replay_repairId_key_idx" ON "Replay"("repairId", "key");

-- CreateIndex
CREATE UNIQUE INDEX "Replay_repairId_generation_patchHash_caseId_key_key" ON "Replay"("repairId", "generation", "patchHash", "caseId", "key");

-- CreateIndex
CREATE INDEX "Review_createdAt_idx" ON "Review"("createdAt");

-- CreateIndex
CREATE INDEX "Ask_agentId_createdAt_idx" ON "Ask"("agentId", "createdAt");

-- CreateIndex
CREATE INDEX "LockedPassage_agentId_idx" ON "LockedPassage"("agentId");

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiToken" ADD CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Document" ADD CONSTRAINT "Document_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Automation" ADD CONSTRAINT "Automation_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Watch" ADD CONSTRAINT "Watch_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Alert" ADD CONSTRAINT "Alert_channelId_fkey" FOREIGN KEY ("channelId") REFERENCES "Channel"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Call" ADD CONSTRAINT "Call_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Call" ADD CONSTRAINT "Call_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Transcript" ADD CONSTRAINT "Transcript_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Verdict" ADD CONSTRAINT "Verdict_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Verdict" ADD CONSTRAINT "Verdict_failureId_fkey" FOREIGN KEY ("failureId") REFERENCES "Failure"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Correction" ADD CONSTRAINT "Correction_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DograhLink" ADD CONSTRAINT "DograhLink_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DograhLink" ADD CONSTRAINT "DograhLink_connectionId_fkey" FOREIGN KEY ("connectionId") REFERENCES "Connection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DograhRun" ADD CONSTRAINT "DograhRun_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Failure" ADD CONSTRAINT "Failure_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_repairId_fkey" FOREIGN KEY ("repairId") REFERENCES "Repair"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Spend" ADD CONSTRAINT "Spend_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Recipient" ADD CONSTRAINT "Recipient_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Version" ADD CONSTRAINT "Version_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Release" ADD CONSTRAINT "Release_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Release" ADD CONSTRAINT "Release_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReleaseIntent" ADD CONSTRAINT "ReleaseIntent_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Repair" ADD CONSTRAINT "Repair_failureId_fkey" FOREIGN KEY ("failureId") REFERENCES "Failure"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Repair" ADD CONSTRAINT "Repair_baseVersionId_fkey" FOREIGN KEY ("baseVersionId") REFERENCES "Version"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Generation" ADD CONSTRAINT "Generation_repairId_fkey" FOREIGN KEY ("repairId") REFERENCES "Repair"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Candidate" ADD CONSTRAINT "Candidate_editOfId_fkey" FOREIGN KEY ("editOfId") REFERENCES "Candidate"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Candidate" ADD CONSTRAINT "Candidate_generationId_fkey" FOREIGN KEY ("generationId") REFERENCES "Generation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Replay" ADD CONSTRAINT "Replay_repairId_fkey" FOREIGN KEY ("repairId") REFERENCES "Repair"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Review" ADD CONSTRAINT "Review_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ask" ADD CONSTRAINT "Ask_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LockedPassage" ADD CONSTRAINT "LockedPassage_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;
