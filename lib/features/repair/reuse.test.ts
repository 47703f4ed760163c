import { expect, it } from "vitest";
import { DAY_MS } from "@/lib/base/durations";
import { addToolSample } from "@/lib/features/agents/tool-samples";
import { deleteChosenCalls } from "@/lib/features/privacy/chosen-calls";
import { finishErasures } from "@/lib/features/privacy/finish-erasures";
import { desksScript } from "@/test/fixtures/three-desks";
import { openDesks } from "@/test/harness/repaired-desks";
import { OWNER } from "@/test/harness/views";
import { replayAgain, replayOnLive } from "./replay-again";
import { startRepair } from "./start-repair";

/** Two desks are repaired on v1, and the first one's patch is promoted. */
async function outdatedDesks() {
  // Copied tries would be of another endpoint.
  const desks = await openDesks({ script: (request) => desksScript(request) });
  const [first, second] = desks.patches;
  await desks.promoteAlone(first);
  const replay = () => desks.asked(() => replayOnLive(desks.db, second.repairId).then(desks.work));
  return { ...desks, second, replay, parts: desks.failureOf("parts") };
}

it("replays on a new version for nothing where no request changed, and afresh when asked to repair again", async () => {
  const { db, work, second, replay, asked, parts, page, patchOn } = await outdatedDesks();
  expect(await replay()).toEqual({ agent: [], judged: [] });
  const { repair } = await page(parts);
  expect([repair.base, repair.reused]).toEqual([2, await db.replay.count({ where: { repairId: repair.id } })]);
  expect((await patchOn(parts)).decision).toMatchObject({
    outcome: "survived",
    confidence: second.decision.confidence,
  });

  const deeper = await asked(() => replayAgain(db, repair.id, "thorough").then(work));
  expect(deeper.agent.length).toBeGreaterThan(0);
  await startRepair(db, parts);
  await work();
  expect(await db.replay.count({ where: { reused: true, repairId: { not: repair.id } } })).toBe(0);
});

it("reuses nothing once a sample answer, the judge or Dograh's document has changed, or after a month", async () => {
  const { db, agentId, settings, dograh, replay } = await outdatedDesks();
  for (const change of [
    () => addToolSample(db, agentId, { name: "stock", arguments: null, result: "{}" }),
    () => Object.assign(settings.models, { judgeModel: "another" }),
    () => Object.assign(dograh.fake.documents[0], { file_hash: "another" }),
    () => db.repair.updateMany({ data: { createdAt: new Date(Date.now() - 31 * DAY_MS) } }),
  ]) {
    await change();
    expect((await replay()).agent.length, String(change)).toBeGreaterThan(0);
  }
  expect(await db.replay.count({ where: { reused: true } })).toBe(0);
}, 120_000);

it("deletes a call's tries, the copies too", async () => {
  const { db, replay } = await outdatedDesks();
  await replay();
  const call = await db.call.findFirstOrThrow({ where: { transcript: { body: { contains: "A kickstand" } } } });
  const where = { caseId: { startsWith: `${call.name}#` } };
  expect(await db.replay.count({ where: { ...where, reused: true } })).toBeGreaterThan(0);
  await deleteChosenCalls(db, [call.id], OWNER);
  await finishErasures(db);
  expect(await db.replay.count({ where })).toBe(0);
});
