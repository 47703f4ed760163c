import { DAY_MS } from "@/lib/base/durations";
import { required } from "@/lib/base/invariant";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { createJudge } from "@/lib/engine/check/create-judge";
import type { RepairEvent } from "@/lib/engine/evolve/events";
import { briefOf } from "@/lib/engine/evolve/repair-failure";
import type { Replayed } from "@/lib/engine/memory/remember";
import { rememberCandidates } from "@/lib/engine/memory/remember";
import { earlierFixes } from "@/lib/engine/propose/earlier-fixes";
import { saveJudged } from "@/lib/features/calls/run-check";
import { promote } from "@/lib/features/release/promote";
import { rollBack } from "@/lib/features/release/roll-back";
import { patchesIn } from "@/lib/features/repair/live-patches";
import { openFailuresAmong } from "@/lib/features/repair/open-failures";
import { pastCallsFor } from "@/lib/features/repair/past-calls";
import { recordEndedRepair } from "@/lib/features/repair/record-repair";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { agentToday } from "@/lib/features/shared/stored-knowledge";
import { inBatches } from "@/lib/store/batches";
import type { Database, Keys } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { storedCalls } from "@/lib/store/queries/calls";
import { SAMPLE_DESIGNER } from "@/lib/store/queries/examples";
import { OPEN_FAILURE } from "@/lib/store/queries/failures";
import { fixStore } from "@/lib/store/queries/fix-store";
import { createRepair } from "@/lib/store/queries/repairs";
import { saveCalls } from "@/lib/store/queries/save-calls";
import type { Version } from "@/lib/store/queries/versions";
import { liveVersion } from "@/lib/store/queries/versions";
import { addSample } from "./add-sample";
import type { Performer } from "./recording";
import { type Letter, readStory, type Step } from "./story";

/** One step's place in the story. Its calls are spread from `at` to `until`. */
type Scene = Keys & { live: Version; performer: Performer; at: Date; until: Date };

async function takeCalls({ db, live, performer, at, until }: Scene, callers: string[][]): Promise<void> {
  const agent = await agentToday(db, live);
  const judge = createJudge(agent.knowledge, performer.judge, agent);
  const { calls } = await readCalls([await performer.answer(live, callers)], agent.workflow, agent.tools);
  const gap = (Number(until) - Number(at)) / calls.length;
  // Rates count real calls alone, and these stand for the sample agent's.
  const dated = calls.map((call, index) => {
    return { ...call, simulated: false, startedAt: new Date(Number(at) + gap * index).toISOString() };
  });
  for await (const batch of inBatches(await saveCalls(db, live.agentId, dated, live.id))) {
    const where = { id: { in: batch.map(({ id }) => id) } };
    await db.call.updateMany({ where, data: { recorded: true } });
    const judged = (await storedCalls(db, where)).map(async (saved) => {
      return { ...saved, agent, judged: await judge.judgeCall(saved.call) };
    });
    await saveJudged(db, live.agentId, await Promise.all(judged));
  }
}

function patchesAndOutcomes(events: RepairEvent[]): Replayed[] {
  const written: Replayed[] = [];
  for (const event of events) {
    if (event.type === "proposed") written[event.generation] = { candidates: event.candidates, decisions: [] };
    if (event.type === "decided")
      required(written[event.generation], "its patches").decisions[event.candidate] = event.decision;
  }
  return written;
}

async function repair({ db, live, performer, at }: Scene, rootCause: string): Promise<void> {
  const { agentId, agentName } = live;
  const agent = await agentToday(db, live);
  const past = await pastCallsFor(db, live, []);
  const open = await openFailuresAmong(db, live, past.calls, OPEN_FAILURE);
  const { id: failureId, failure } = required(
    open.find(({ failure }) => failure.cause.node === rootCause),
    `a failure caused by ${rootCause}`,
  );
  const input = { ...past, agent, failure, earlier: earlierFixes(await patchesIn(db, live), live.workflow) };
  const events = await performer.repair(input, rootCause);
  const { revision } = await setupOf(db, agentId);
  const made = { model: performer.judge.name, recorded: true, revision, createdAt: at };
  const { id: repairId } = await createRepair(db, { failureId, baseVersionId: live.id, ...made });
  await recordEndedRepair(db, repairId, events);
  const brief = briefOf(input);
  for (const replayed of patchesAndOutcomes(events))
    await rememberCandidates(fixStore(db), { agentId, agentName, repairId }, brief, replayed);
}

async function latestPatch({ db, live }: Scene, letter: Letter): Promise<string> {
  const { id } = await db.candidate.findFirstOrThrow({
    where: { position: "ABC".indexOf(letter), generation: { repair: { baseVersion: { agentId: live.agentId } } } },
    orderBy: [{ generation: { repair: { createdAt: "desc" } } }, { generation: { number: "desc" } }],
    select: { id: true },
  });
  return id;
}

async function play(scene: Scene, step: Step): Promise<unknown> {
  const { db, live } = scene;
  const actor = { name: SAMPLE_DESIGNER };
  if ("callers" in step) return takeCalls(scene, step.callers);
  if ("repair" in step) return repair(scene, step.repair);
  if ("rollBack" in step)
    return rollBack(
      scene,
      { agentId: live.agentId, to: live.number - 1, seenLive: live.number, why: step.rollBack },
      actor,
    );
  if ("reject" in step) {
    const { reason, note } = step;
    const candidateId = await latestPatch(scene, step.reject);
    return reviewCandidate(db, { candidateId, seen: 0, judgement: "rejected", reason, note }, actor.name);
  }
  const candidateId = await latestPatch(scene, step.promote);
  await reviewCandidate(db, { candidateId, seen: 0, judgement: "approved", note: "" }, actor.name);
  return promote(scene, { candidateId, seenLive: live.number }, actor);
}

/** Everything is stamped with the present, so what is later than its step belongs to that step. */
async function dateBack(db: Database, agentId: string, at: Date): Promise<void> {
  const later = { gt: at };
  const candidate = { generation: { repair: { baseVersion: { agentId } } } };
  const created = { data: { createdAt: at } };
  await db.$transaction(async (tx) => {
    await tx.agent.updateMany({ where: { id: agentId, createdAt: later }, ...created });
    await tx.document.updateMany({ where: { agentId, createdAt: later }, ...created });
    await tx.version.updateMany({ where: { agentId, createdAt: later }, ...created });
    await tx.review.updateMany({ where: { candidate, createdAt: later }, ...created });
    await tx.candidate.updateMany({ where: { ...candidate, rejectedAt: later }, data: { rejectedAt: at } });
    await tx.candidate.updateMany({ where: { ...candidate, rolledBackAt: later }, data: { rolledBackAt: at } });
    await tx.auditEvent.updateMany({ where: { agentId, at: later }, data: { at } });
  });
}

/** Adds a folder's agent and takes it through its story, which ends now, by the product's own steps. Gives its id. */
export async function playStory(keys: Keys, folder: string, performer: Performer): Promise<string> {
  const { db } = keys;
  const steps = readStory(folder);
  const now = Date.now();
  const timeOf = (step?: Step): Date => new Date(now - (step?.daysAgo ?? 0) * DAY_MS);
  const agentId = await addSample(db, folder, performer.judge.name);
  await dateBack(db, agentId, timeOf(steps[0]));
  for (const [index, step] of steps.entries()) {
    const [at, until] = [timeOf(step), timeOf(steps[index + 1])];
    await play({ ...keys, live: await liveVersion(db, agentId), performer, at, until }, step);
    await dateBack(db, agentId, at);
  }
  return agentId;
}
