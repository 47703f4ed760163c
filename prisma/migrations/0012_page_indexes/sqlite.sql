-- DropIndex
DROP INDEX "Candidate_patchHash_idx";

-- CreateIndex
CREATE INDEX "Fix_ruleId_replay_decision_reason_recalled_agentId_idx" ON "Fix"("ruleId", "replay", "decision", "reason", "recalled", "agentId");

-- CreateIndex
CREATE INDEX "Version_hash_agentId_number_id_idx" ON "Version"("hash", "agentId", "number", "id");

-- CreateIndex
CREATE INDEX "Repair_baseVersionId_idx" ON "Repair"("baseVersionId");

-- CreateIndex
CREATE INDEX "Candidate_patchHash_rejectedAt_idx" ON "Candidate"("patchHash", "rejectedAt");
