import { randomUUID } from "node:crypto";
import { required } from "@/lib/base/invariant";
import type { Decision } from "@/lib/engine/gate/evidence";
import { NO_SPEND } from "@/lib/engine/models/spend";
import type { Candidate } from "@/lib/engine/propose/candidate";
import { flawOf } from "@/lib/features/repair/flaw";
import { LIVE_PATCH } from "@/lib/features/repair/record-repair";
import type { Prisma } from "@/lib/store/generated/client";
import { candidateRow } from "@/lib/store/queries/repairs";
import type { Round } from "./samples";
import { HOUR, pick, type Story } from "./story";

const OUTAGE = { outcome: "inconclusive", reason: "The replay was cut short.", killedBy: null, confidence: 0 } as const;

type Row = Prisma.CandidateCreateManyInput & { id: string };

function reworded(story: Story, candidate: Candidate, number: number, repairId: string): Candidate {
  const field = ["text", "after", "condition"].find((name) => name in candidate.patch) as keyof Candidate["patch"];
  const patch = {
    ...candidate.patch,
    [field]: `${candidate.patch[field]} Use at most ${20 + story.left + number} words.`,
  };
  const origin = { ruleId: "", agentId: story.agent.id, agentName: story.agent.name, repairId, sharedTraits: [] };
  return { ...candidate, patch, ...(story.random() < 0.12 && { fromMemory: true, origin }) };
}

function decisionFor(story: Story, { decisions }: Round, survives: boolean): Decision {
  const like = pick(
    story,
    decisions.filter(({ outcome }) => outcome === (survives ? "survived" : "rejected")),
  );
  return !survives && story.random() < 0.1 ? { ...like, ...OUTAGE } : like;
}

async function seedTries(
  { db }: Story,
  round: Round,
  repairId: string,
  generation: number,
  rows: Row[],
): Promise<void> {
  const tries = round.tries.map(({ candidate, caseId, key, try: made }) => {
    const patchHash = candidate === null ? LIVE_PATCH : required(rows[candidate], "the candidate").patchHash;
    const row = { repairId, generation, patchHash, caseId, key, result: made.result, body: JSON.stringify(made) };
    return [`${patchHash} ${caseId} ${key}`, row] as const;
  });
  await db.replay.createMany({ data: [...new Map(tries).values()] });
}

/** One repair of this many generations, of which only the last can have survivors. Answers with those. */
export async function seedRepair(story: Story, failureId: string, generations: number): Promise<Row[]> {
  const { db, agent, random, left } = story;
  const round = pick(story, story.samples.rounds);
  const createdAt = new Date(story.start + story.length * (0.3 + 0.5 * random()));
  const finishedAt = new Date(Number(createdAt) + Math.min(HOUR / 10, story.length / 20));
  const requests = Math.round(generations * (120 + 200 * random()));
  const [repairId, jobId] = [randomUUID(), randomUUID()];
  const spend = { ...NO_SPEND, account: jobId, requests, inputTokens: 900 * requests, cost: requests / 2_000 };
  const job = {
    id: jobId,
    kind: "repair",
    status: "done",
    agentId: agent.id,
    createdAt,
    startedAt: createdAt,
  } as const;
  await db.repair.create({
    data: {
      ...{ id: repairId, failureId, baseVersionId: story.live.id, requests, createdAt },
      job: { create: { ...job, finishedAt, spend: { create: spend } } },
    },
  });
  let survivors: Row[] = [];
  for (let number = 0; number < generations; number++) {
    const generationId = randomUUID();
    const rows = round.candidates.map((candidate, position): Row => {
      const decision = decisionFor(story, round, number === generations - 1 && random() < 0.45);
      return {
        ...candidateRow(reworded(story, candidate, number, repairId), position),
        ...{ id: randomUUID(), generationId, outcome: decision.outcome, decision: JSON.stringify(decision) },
        ...(decision.outcome === "rejected" && { rejectedAt: finishedAt, flaw: flawOf(decision) }),
        updatedAt: finishedAt,
      };
    });
    survivors = rows.filter(({ outcome }) => outcome === "survived");
    const result = survivors[0]
      ? { outcome: "fix_found" as const, reason: "It survived the replay.", recommended: survivors[0].position }
      : { outcome: "no_fix" as const, reason: "No candidate survived the replay." };
    await db.generation.create({
      data: { id: generationId, repairId, number, cases: JSON.stringify(round.cases), ...result },
    });
    await db.candidate.createMany({ data: rows });
    const source = { agentId: agent.id, agentName: agent.name, repairId };
    await db.fix.createMany({
      data: round.fixes.map((fix, position) => ({
        ...fix,
        ...source,
        id: randomUUID(),
        replay: rows[position]?.outcome ?? fix.replay,
      })),
    });
    if (left === 0) await seedTries(story, round, repairId, number, rows);
  }
  return survivors;
}
