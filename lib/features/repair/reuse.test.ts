import { expect, it } from "vitest";
import { DAY_MS } from "@/lib/base/durations";
import { addToolSample } from "@/lib/features/agents/tool-samples";
import { deleteChosenCalls } from "@/lib/features/privacy/chosen-calls";
import { finishErasures } from "@/lib/features/privacy/finish-erasures";
import { DOCUMENT_ID } from "@/test/fixtures/bike-shop";
import { DESK_PRICES } from "@/test/fixtures/three-desks";
import { openDesks } from "@/test/harness/repaired-desks";
import { OWNER } from "@/test/harness/views";
import { replayAgain, replayOnLive } from "./replay-again";
import { startRepair } from "./start-repair";

/** Two desks are repaired on v1, and the first one's patch is promoted. */
async function outdatedDesks() {
  const desks = await openDesks();
  const [first, second] = [await desks.fix("repairs"), await desks.fix("parts")];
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

it.each([
  [
    "a sample answer",
    ({ db, agentId }) => addToolSample(db, agentId, { name: "stock", arguments: null, result: "{}" }),
  ],
  ["the judge", ({ settings }) => Object.assign(settings.models, { judgeModel: "another" })],
  [
    "Dograh's copy of a document",
    ({ dograh }) => dograh.fake.addDocument(DOCUMENT_ID, "prices.md", `${DESK_PRICES}- lock: $3\n`),
  ],
  ["the month", ({ db }) => db.repair.updateMany({ data: { createdAt: new Date(Date.now() - 31 * DAY_MS) } })],
])("reuses nothing once %s has changed", async (_, change) => {
  const desks = await outdatedDesks();
  await change(desks);
  expect((await desks.replay()).agent.length).toBeGreaterThan(0);
  expect(await desks.db.replay.count({ where: { reused: true } })).toBe(0);
});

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
