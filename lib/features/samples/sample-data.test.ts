// These also fail when a change to the checks, to root causes or to replay outdates the recordings: npm run examples:record

import { expect, it } from "vitest";
import { addAgent } from "@/lib/features/agents/add-files";
import { removeAgent } from "@/lib/features/agents/manage-agent";
import { addChannel } from "@/lib/features/alerts/channels";
import { announceAudited } from "@/lib/features/alerts/queue-alert";
import { updateWatches } from "@/lib/features/automation/watch/update-watches";
import { countOlderThan } from "@/lib/features/privacy/retention";
import { exportRows } from "@/lib/features/stats/export-rows";
import { sendWeeklySummary } from "@/lib/features/stats/weekly-summary";
import { mayReceive } from "@/lib/store/queries/recipients";
import { shopFiles } from "@/test/fixtures/bike-shop";
import { GARAGE, tradeFiles, tradesScript } from "@/test/fixtures/two-trades";
import { hasEmbedder } from "@/test/harness/real-embedder";
import { OWNER, VIEWS } from "@/test/harness/views";
import { openWorkshop, scratchStore } from "@/test/harness/workshop";
import { addExamples, offerExamples, removeExamples } from "./sample-data";

const NAMES = ["Bike rental", "Car repair shop", "Clinic"];
const namesIn = async (db) => (await db.agent.findMany({ orderBy: { name: "asc" } })).map(({ name }) => name);

async function loaded() {
  const keys = await scratchStore();
  await offerExamples(keys);
  const idOf = async (name) => (await keys.db.agent.findFirstOrThrow({ where: { name } })).id;
  return { keys, db: keys.db, idOf };
}

it("shows the whole loop: rates, rejections, a fix that holds, a rollback, a patch to review and a failure to repair", async () => {
  const { keys, db, idOf } = await loaded();
  await offerExamples(keys);
  await updateWatches(db);
  expect(await namesIn(db)).toEqual(NAMES);
  expect(await db.call.count({ where: { status: { in: ["pending", "inconclusive"] } } })).toBe(0);

  const { rows, tour } = await VIEWS.agents(db, {});
  for (const { id, calls } of rows) {
    expect([calls.checked >= 20, calls.wrong > 0]).toEqual([true, true]);
    const [goal] = (await VIEWS.goalRates(db, { agentId: id })).rows;
    expect([goal.met.value > 0, goal.missed.value > 0]).toEqual([true, true]);
  }

  const { isSample, candidates, rate, fixes } = await VIEWS.statistics(db, {});
  expect([isSample, rate.total.promotions.value, rate.total.rollbacks.value]).toEqual([true, 2, 1]);
  expect(candidates.reasons.failed.length).toBeGreaterThan(1);
  expect(candidates.outcomes.refused.value).toBe(1);
  expect(fixes.medianSeconds.value).toBeGreaterThan(86_400);
  const watch = await db.watch.findFirstOrThrow({ where: { version: { agentId: tour.watchedAgentId, number: 4 } } });
  expect(watch).toMatchObject({ state: "holding", recurred: 0 });

  const { repair } = await VIEWS.failure(db, { id: tour.review.failureId });
  expect(repair.round.candidates[repair.round.recommended].promotionBlocker).toBeNull();
  expect([tour.review.done, tour.repair.done]).toEqual([false, false]);

  const [copay, ...others] = (await VIEWS.inbox(db, { agentId: await idOf("Clinic") })).rows;
  expect([copay, others]).toMatchObject([{ id: tour.repair.failureId, status: "new", example: { truth: "$47" } }, []]);
  const brakes = await db.failure.findFirstOrThrow({ where: { agentId: tour.watchedAgentId, resolvedIn: 4 } });
  const { blame } = await db.failure.findUniqueOrThrow({ where: { id: copay.id } });
  expect(JSON.parse(blame).signature).toEqual(JSON.parse(brakes.blame).signature);
  expect(JSON.parse(blame).signature).toMatchObject({ lookupAvailable: true, lookupInvoked: false });

  const rental = await db.agent.findUniqueOrThrow({
    where: { id: await idOf("Bike rental") },
    include: { scenarios: true },
  });
  expect(rental.scenarios.length).toBeGreaterThan(2);
  expect(JSON.parse(rental.promptRules).map(({ state }) => state)).toContain("kept");
});

it("sets nothing off, and is kept out of a real agent's figures", async () => {
  const { db, keys, addShop, repair } = await openWorkshop();
  await addChannel(keys, { kind: "slack", name: "Team", url: "https://hooks.example/a" }, "Owner");
  await offerExamples(keys);
  const csv = await exportRows({ ...keys, person: OWNER }, { list: "releases" });
  expect(await csv.text()).toContain("Car repair shop (sample)");
  await announceAudited(db);
  await sendWeeklySummary(db);
  expect([await db.alert.count(), await db.job.count(), await countOlderThan(db, 1)]).toEqual([0, 0, 0]);
  for (const { id } of await db.agent.findMany()) expect(await mayReceive(db, id, "models.example")).toBe(true);

  const shop = await addShop();
  const { isSample, candidates, rate } = await VIEWS.statistics(db, { days: 1_800 });
  expect([isSample, candidates.outcomes.proposed.value, rate.total.checked.value]).toEqual([false, 0, 5]);
  expect((await VIEWS.agents(db, {})).tour).toBeNull();

  const inbox = await VIEWS.inbox(db, {});
  expect([[...new Set(inbox.rows.map(({ agentId }) => agentId))], inbox.hasExamples]).toEqual([[shop.agentId], false]);
  expect((await VIEWS.sidebar(db, {})).openFailures).toBe(inbox.paging.total);
  const clinic = inbox.agents.find(({ name }) => name === "Clinic (sample)");
  expect(await VIEWS.inbox(db, { agentId: clinic.id })).toMatchObject({ paging: { total: 1 }, hasExamples: true });
  const { events, hasExamples } = await VIEWS.audit(db, { kind: "rollback" });
  expect([events, hasExamples]).toMatchObject([[{ agent: "Car repair shop (sample)" }], true]);

  const made = await VIEWS.memory(db, {});
  expect([made.hasExamples, made.rules[0].signature]).toEqual([true, expect.stringContaining("no source supports")]);
  await repair(shop);
  const own = await VIEWS.memory(db, {});
  expect([own.hasExamples, ...new Set(own.rules.map(({ origin }) => origin.agentId))]).toEqual([false, shop.agentId]);
  expect(own.rules.map(({ record }) => record.tried)).toEqual(own.rules.map(() => 1));
});

it.skipIf(!hasEmbedder)("lends its fixes to sample agents, and to no real one", async () => {
  const { db, keys, addShop, repair, shopOf } = await openWorkshop(tradesScript());
  await offerExamples(keys);
  const recalledFor = async (agent) => {
    await repair(agent);
    return (await agent.view()).repair.round.candidates.filter(({ origin }) => origin);
  };
  const clinic = await db.agent.findFirstOrThrow({ where: { name: "Clinic" } });
  expect(await recalledFor(await addShop(await tradeFiles(GARAGE, { asked: true })))).toEqual([]);
  expect(await recalledFor(await shopOf(clinic.id))).toMatchObject([{ origin: { agentName: "Car repair shop" } }]);
});

it("loads again an agent whose loading was cut off", async () => {
  const keys = await scratchStore();
  const { db } = keys;
  const cutOff = new Proxy(db, { get: (target, table) => (table === "repair" ? undefined : target[table]) });
  await expect(offerExamples({ ...keys, db: cutOff })).rejects.toThrow();
  expect(await namesIn(db)).toEqual(["Car repair shop"]);

  await offerExamples(keys);
  expect([await namesIn(db), await db.repair.count()]).toEqual([NAMES, 3]);
});

it("keeps an older set until a person chooses the new one", async () => {
  const keys = await scratchStore();
  const { db } = keys;
  const { agentId } = await addAgent(db, shopFiles());
  await db.agent.update({ where: { id: agentId }, data: { origin: "example:clinic", recordedWith: "a model" } });
  await offerExamples(keys);
  expect(await VIEWS.agents(db, {})).toMatchObject({ rows: [{ id: agentId }], hasOlderSamples: true, tour: null });

  await addExamples(keys, "Owner");
  expect([await namesIn(db), (await VIEWS.agents(db, {})).hasOlderSamples]).toEqual([NAMES, false]);
});

it("goes with what memory learned from it, and comes back only when a person asks", async () => {
  const { keys, db } = await loaded();
  const { agentId } = await addAgent(db, shopFiles());
  await db.agent.update({ where: { id: agentId }, data: { client: "North" } });
  const { rules, links } = await VIEWS.memory(db, {}, { ...OWNER, client: "North" });
  expect([...new Set(rules.map(({ origin }) => origin.agentName)), links]).toEqual(["Another agent", {}]);

  await removeExamples(db, "Owner");
  await offerExamples(keys);
  expect(await db.agent.findMany()).toMatchObject([{ id: agentId }]);
  expect([await db.fix.count(), await db.repair.count(), await db.call.count()]).toEqual([0, 0, 5]);
  expect(await db.auditEvent.findMany()).toMatchObject([{ summary: "Removed the sample data." }]);
  await addExamples(keys, "Owner");
  expect(await db.agent.count()).toBe(4);
});

it("leaves real agents nothing to learn from a sample agent that is removed by itself", async () => {
  const { db, idOf } = await loaded();
  const agentId = await idOf("Car repair shop");
  expect(await db.fix.count({ where: { agentId } })).toBeGreaterThan(0);
  await removeAgent(db, agentId, "Owner");
  expect(await db.fix.count({ where: { agentId } })).toBe(0);
});
