-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" TEXT NOT NULL DEFAULT 'viewer',
    "client" TEXT,
    "linksAfter" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "userId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" DATETIME,
    "refreshTokenExpiresAt" DATETIME,
    "scope" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "client" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" DATETIME,
    CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Agent" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "origin" TEXT,
    "recordedWith" TEXT,
    "tools" TEXT NOT NULL,
    "rules" TEXT NOT NULL DEFAULT '[]',
    "senso" TEXT NOT NULL DEFAULT 'off',
    "sensoUploads" TEXT NOT NULL DEFAULT '[]',
    "toolSamples" TEXT NOT NULL DEFAULT '[]',
    "sampleRate" REAL NOT NULL DEFAULT 1,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "client" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "Document" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "agentId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "version" TEXT,
    "bytes" BLOB,
    "validFrom" DATETIME,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Document_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Automation" (
    "agentId" TEXT NOT NULL PRIMARY KEY,
    "repairs" BOOLEAN NOT NULL,
    "repairsPerDay" INTEGER NOT NULL,
    "promotingSince" DATETIME,
    "rules" TEXT NOT NULL,
    "lookAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "notice" TEXT,
    CONSTRAINT "Automation_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Pause" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "by" TEXT NOT NULL,
    "at" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "Watch" (
    "versionId" TEXT NOT NULL PRIMARY KEY,
    "state" TEXT NOT NULL DEFAULT 'too_early',
    "calls" INTEGER NOT NULL DEFAULT 0,
    "wrong" INTEGER NOT NULL DEFAULT 0,
    "undecided" INTEGER NOT NULL DEFAULT 0,
    "callsBefore" INTEGER NOT NULL DEFAULT 0,
    "wrongBefore" INTEGER NOT NULL DEFAULT 0,
    "recurred" INTEGER NOT NULL DEFAULT 0,
    "checkedAlike" BOOLEAN NOT NULL DEFAULT true,
    "counted" TEXT NOT NULL DEFAULT '{}',
    "due" INTEGER NOT NULL DEFAULT 1,
    "rollBackAt" DATETIME,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "problem" TEXT,
    CONSTRAINT "Watch_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Channel" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "sealedUrl" TEXT NOT NULL,
    "sealedSigningKey" TEXT,
    "muted" TEXT NOT NULL DEFAULT '[]',
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "Alert" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "channelId" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "agentId" TEXT,
    "text" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" DATETIME,
    "sentAt" DATETIME,
    "problem" TEXT,
    CONSTRAINT "Alert_channelId_fkey" FOREIGN KEY ("channelId") REFERENCES "Channel" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AuditEvent" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "at" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "kind" TEXT NOT NULL,
    "agentId" TEXT,
    "by" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "why" TEXT NOT NULL DEFAULT '',
    "path" TEXT,
    "evidence" TEXT NOT NULL DEFAULT '{}'
);

-- CreateTable
CREATE TABLE "KeyCheck" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "fingerprint" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Call" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "agentId" TEXT NOT NULL,
    "versionId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    "pinned" BOOLEAN NOT NULL DEFAULT false,
    "pinnedAt" DATETIME,
    "correctedAt" DATETIME,
    "opening" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'pending',
    "standard" TEXT NOT NULL DEFAULT '',
    "due" INTEGER NOT NULL DEFAULT 1,
    "startedAt" DATETIME NOT NULL,
    CONSTRAINT "Call_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Call_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Transcript" (
    "callId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "words" TEXT NOT NULL DEFAULT '',
    "body" TEXT NOT NULL,
    CONSTRAINT "Transcript_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Verdict" (
    "callId" INTEGER NOT NULL,
    "turn" INTEGER NOT NULL,
    "outcome" TEXT NOT NULL,
    "finding" TEXT NOT NULL,
    "judged" TEXT,
    "failureId" TEXT,
    "trendDay" INTEGER,

    PRIMARY KEY ("callId", "turn"),
    CONSTRAINT "Verdict_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Verdict_failureId_fkey" FOREIGN KEY ("failureId") REFERENCES "Failure" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Correction" (
    "callId" INTEGER NOT NULL,
    "turn" INTEGER NOT NULL,
    "outcome" TEXT,
    "truth" TEXT,
    "node" TEXT,
    "original" TEXT,
    "judge" TEXT,
    "judgeOutcome" TEXT,
    "agreed" BOOLEAN NOT NULL DEFAULT false,
    "by" TEXT NOT NULL,

    PRIMARY KEY ("callId", "turn"),
    CONSTRAINT "Correction_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Connection" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "url" TEXT NOT NULL,
    "editorUrl" TEXT,
    "sealedKey" TEXT NOT NULL,
    "keyEnding" TEXT NOT NULL DEFAULT '',
    "readOnly" BOOLEAN NOT NULL DEFAULT false,
    "cueDigest" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "DograhLink" (
    "agentId" TEXT NOT NULL PRIMARY KEY,
    "connectionId" TEXT NOT NULL,
    "workflowId" INTEGER NOT NULL,
    "hasDraft" BOOLEAN NOT NULL DEFAULT false,
    "syncedAt" DATETIME,
    "problem" TEXT,
    "dueAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "cuedAt" DATETIME,
    "goneRuns" INTEGER NOT NULL DEFAULT 0,
    "checksFrom" DATETIME,
    "checksTests" BOOLEAN NOT NULL DEFAULT false,
    "documentsToAdopt" TEXT NOT NULL DEFAULT '[]',
    "documentProblems" TEXT NOT NULL DEFAULT '[]',
    "routes" TEXT,
    CONSTRAINT "DograhLink_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "DograhLink_connectionId_fkey" FOREIGN KEY ("connectionId") REFERENCES "Connection" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "DograhRun" (
    "agentId" TEXT NOT NULL,
    "runId" INTEGER NOT NULL,
    "definitionId" INTEGER,
    "createdAt" DATETIME NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'waiting',
    "callId" INTEGER,
    "missingSince" DATETIME,
    "retryAt" DATETIME,

    PRIMARY KEY ("agentId", "runId"),
    CONSTRAINT "DograhRun_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Failure" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agentId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "blame" TEXT NOT NULL,
    "example" TEXT NOT NULL,
    "callCount" INTEGER NOT NULL DEFAULT 0,
    "firstSeen" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastSeen" DATETIME NOT NULL,
    "resolvedIn" INTEGER,
    "regressed" BOOLEAN NOT NULL DEFAULT false,
    "correctedAt" DATETIME,
    "dismissedAt" DATETIME,
    "dismissedBy" TEXT,
    "dismissedWhy" TEXT,
    CONSTRAINT "Failure_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Job" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "agentId" TEXT NOT NULL,
    "repairId" TEXT,
    "activeKey" TEXT,
    "status" TEXT NOT NULL DEFAULT 'queued',
    "fixedFailureId" TEXT,
    "confirmed" BOOLEAN NOT NULL DEFAULT false,
    "input" TEXT,
    "claim" TEXT,
    "claimedUntil" DATETIME,
    "cutOff" INTEGER NOT NULL DEFAULT 0,
    "progress" TEXT,
    "message" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startedAt" DATETIME,
    "finishedAt" DATETIME,
    CONSTRAINT "Job_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Job_repairId_fkey" FOREIGN KEY ("repairId") REFERENCES "Repair" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Lease" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "holder" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "RateLimit" (
    "model" TEXT NOT NULL PRIMARY KEY,
    "resumeAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Spend" (
    "account" TEXT NOT NULL PRIMARY KEY,
    "requests" INTEGER NOT NULL,
    "inputTokens" REAL NOT NULL,
    "cachedTokens" REAL NOT NULL,
    "outputTokens" REAL NOT NULL,
    "cost" REAL NOT NULL,
    "unpricedRequests" INTEGER NOT NULL,
    "estimatedRequests" INTEGER NOT NULL,
    "jobId" TEXT,
    CONSTRAINT "Spend_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Fix" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "family" TEXT NOT NULL,
    "shape" TEXT NOT NULL,
    "ruleId" TEXT NOT NULL,
    "rule" TEXT NOT NULL,
    "agentId" TEXT NOT NULL,
    "agentName" TEXT NOT NULL,
    "repairId" TEXT NOT NULL,
    "recalled" BOOLEAN NOT NULL,
    "replay" TEXT NOT NULL,
    "decision" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "indexedIn" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "ShapeVector" (
    "shape" TEXT NOT NULL PRIMARY KEY,
    "family" TEXT NOT NULL,
    "vector" BLOB NOT NULL
);

-- CreateTable
CREATE TABLE "RetiredRule" (
    "ruleId" TEXT NOT NULL PRIMARY KEY
);

-- CreateTable
CREATE TABLE "Recipient" (
    "agentId" TEXT NOT NULL,
    "host" TEXT NOT NULL,

    PRIMARY KEY ("agentId", "host"),
    CONSTRAINT "Recipient_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Erasure" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "agentId" TEXT NOT NULL,
    "callName" TEXT NOT NULL,
    "results" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "Retention" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT DEFAULT 1,
    "days" INTEGER NOT NULL
);

-- CreateTable
CREATE TABLE "Version" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agentId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "dograhId" INTEGER,
    "definition" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "fixes" TEXT NOT NULL DEFAULT '[]',
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Version_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Release" (
    "versionId" TEXT NOT NULL PRIMARY KEY,
    "candidateId" TEXT,
    "restores" INTEGER,
    "removes" TEXT,
    "editId" TEXT,
    "reproduced" BOOLEAN NOT NULL DEFAULT true,
    "by" TEXT NOT NULL,
    "automatic" BOOLEAN NOT NULL DEFAULT false,
    "why" TEXT NOT NULL DEFAULT '',
    CONSTRAINT "Release_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Release_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ReleaseIntent" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agentId" TEXT NOT NULL,
    "openFor" TEXT,
    "expected" INTEGER NOT NULL,
    "sealedWorkflow" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "fixes" TEXT NOT NULL,
    "release" TEXT NOT NULL,
    "keepDraft" BOOLEAN NOT NULL,
    "dropKeys" BOOLEAN NOT NULL,
    "swapsModel" BOOLEAN NOT NULL DEFAULT false,
    "sealedDraft" TEXT,
    "published" INTEGER,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "problem" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "ReleaseIntent_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Repair" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "failureId" TEXT,
    "baseVersionId" TEXT NOT NULL,
    "model" TEXT,
    "recorded" BOOLEAN NOT NULL DEFAULT false,
    "thorough" BOOLEAN NOT NULL DEFAULT false,
    "replaysOnly" BOOLEAN NOT NULL DEFAULT false,
    "automatic" BOOLEAN NOT NULL DEFAULT false,
    "hint" TEXT,
    "followUpAt" DATETIME,
    "tries" INTEGER NOT NULL DEFAULT 0,
    "stepProblem" TEXT,
    "requests" INTEGER NOT NULL DEFAULT 0,
    "callsLeftOut" INTEGER NOT NULL DEFAULT 0,
    "documentNames" TEXT NOT NULL DEFAULT '{}',
    "revision" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Repair_failureId_fkey" FOREIGN KEY ("failureId") REFERENCES "Failure" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Repair_baseVersionId_fkey" FOREIGN KEY ("baseVersionId") REFERENCES "Version" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Generation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "repairId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "cases" TEXT NOT NULL DEFAULT '[]',
    "outcome" TEXT,
    "reason" TEXT,
    "recommended" INTEGER,
    "memoryNotice" TEXT,
    CONSTRAINT "Generation_repairId_fkey" FOREIGN KEY ("repairId") REFERENCES "Repair" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Candidate" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "generationId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "operator" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "patchHash" TEXT NOT NULL,
    "step" TEXT,
    "outcome" TEXT,
    "decision" TEXT,
    "harmless" BOOLEAN NOT NULL DEFAULT false,
    "rejectedAt" DATETIME,
    "flaw" TEXT,
    "fromMemory" BOOLEAN NOT NULL DEFAULT false,
    "updatedAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "opinion" TEXT,
    "editedBy" TEXT,
    "editOfId" TEXT,
    CONSTRAINT "Candidate_editOfId_fkey" FOREIGN KEY ("editOfId") REFERENCES "Candidate" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Candidate_generationId_fkey" FOREIGN KEY ("generationId") REFERENCES "Generation" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Replay" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repairId" TEXT NOT NULL,
    "generation" INTEGER NOT NULL,
    "patchHash" TEXT NOT NULL,
    "caseId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "result" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    CONSTRAINT "Replay_repairId_fkey" FOREIGN KEY ("repairId") REFERENCES "Repair" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Review" (
    "candidateId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "judgement" TEXT NOT NULL,
    "reason" TEXT,
    "note" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,

    PRIMARY KEY ("candidateId", "number"),
    CONSTRAINT "Review_candidateId_fkey" FOREIGN KEY ("candidateId") REFERENCES "Candidate" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Ask" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agentId" TEXT NOT NULL,
    "versionId" TEXT NOT NULL,
    "candidateId" TEXT,
    "callName" TEXT,
    "lines" TEXT NOT NULL,
    "answers" TEXT NOT NULL DEFAULT '{}',
    "jobId" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Ask_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "LockedPassage" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agentId" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    CONSTRAINT "LockedPassage_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Settings" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT DEFAULT 1,
    "provider" TEXT NOT NULL,
    "baseUrl" TEXT NOT NULL,
    "sealedKey" TEXT,
    "agentModel" TEXT NOT NULL,
    "judgeModel" TEXT NOT NULL,
    "proposerModel" TEXT NOT NULL,
    "prices" TEXT NOT NULL,
    "limits" TEXT NOT NULL,
    "sensoUrl" TEXT NOT NULL DEFAULT '',
    "sealedSensoKey" TEXT,
    "guildWorkspace" TEXT NOT NULL DEFAULT '',
    "guildAgent" TEXT NOT NULL DEFAULT '',
    "sealedGuildKey" TEXT,
    "thorough" BOOLEAN NOT NULL DEFAULT false,
    "probesOthers" BOOLEAN NOT NULL DEFAULT true,
    "examplesRemoved" BOOLEAN NOT NULL DEFAULT false,
    "indexKind" TEXT NOT NULL DEFAULT '',
    "indexUrl" TEXT NOT NULL DEFAULT '',
    "indexCollection" TEXT NOT NULL DEFAULT '',
    "sealedIndexKey" TEXT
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
