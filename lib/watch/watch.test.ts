import { expect, onTestFinished, test } from "vitest";
import { addChannel } from "@/lib/alerts/channels";
import { setPaused } from "@/lib/automation/policy";
import { promote } from "@/lib/release/promote";
import { automatedShop, rightCalls, wrongCalls } from "@/test/automated-shop";
import { CALLS, priceCall } from "@/test/bike-shop";
import { startReceiver } from "@/test/fake-receiver";
import { edited } from "@/test/releasing";
import { OWNER, VIEWS } from "@/test/views";

async function promotedShop(actor) {
  const shop = await automatedShop({ calls: [...CALLS, ...rightCalls(10)] });
  const { survivor } = await shop.repair(shop);
  await promote(shop.keys, { candidateId: survivor.id, seenLive: 1 }, actor);
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  await addChannel(shop.keys, { kind: "webhook", name: "On call", url: receiver.url }, "Owner");
  const regressions = () => receiver.requests.flatMap(({ json }) => (json.type === "regression" ? json.data.text : []));
  const remembered = async () => (await shop.db.fix.findFirst({ where: { decision: { not: "none" } } })).decision;
  return { ...shop, regressions, remembered };
}

const AUTOMATIC = { name: "Regraft", automatic: true };
const unchecked = (agent) => ({ turns: [{ caller: "Do you sell helmets?", agent, node: "prices" }] });

test("a person's promotion is watched and announced, and never rolled back", async () => {
  const shop = await promotedShop(OWNER);
  const after = async (calls) => {
    await shop.arrive(calls);
    await shop.turn();
    return shop.watch();
  };
  const doubtful = Array.from({ length: 20 }, () => [unchecked("Yes, we sell helmets."), unchecked("")]).flat();
  expect(await after(doubtful)).toMatchObject({ state: "too_early", calls: 0, callsBefore: 15, wrongBefore: 1 });
  expect(await after([priceCall("", "Tune-up", 40)])).toMatchObject({ state: "failure_back", recurred: 1 });
  expect(await shop.remembered()).toBe("promoted");
  expect(await after(wrongCalls(8))).toMatchObject({ state: "worse", calls: 9, wrong: 9, rollBackAt: null });
  expect(await after(rightCalls(5))).toMatchObject({ state: "worse" });
  expect(shop.regressions()).toEqual([
    "Bike shop: the failure that v2 fixed is back.",
    expect.stringMatching(/v2 is worse than v1.*until a person/),
  ]);
  expect([shop.live().version_number, await shop.remembered()]).toEqual([2, "worsened"]);
});

test("an automatic promotion is rolled back through a pause and an outage, and never goes live by itself again", async () => {
  const shop = await promotedShop(AUTOMATIC);
  const { db, fake, turn } = shop;
  await setPaused(db, true, "Owner");
  await shop.arrive(wrongCalls(8));
  fake.interfere = () => [401, {}];
  const retry = async () => {
    await db.watch.updateMany({ where: { rollBackAt: { not: null } }, data: { rollBackAt: new Date() } });
    await turn();
  };
  await turn();
  await retry();
  expect(await shop.watch()).toMatchObject({ state: "worse", attempts: 2, problem: expect.any(String) });
  expect(shop.regressions()).toEqual([
    expect.stringContaining("rolling back"),
    expect.stringContaining("keeps trying"),
  ]);
  fake.interfere = () => undefined;
  await retry();
  expect([shop.live().version_number, await shop.remembered()]).toEqual([3, "rolled_back"]);
  expect(await shop.watch()).toMatchObject({ rollBackAt: null, problem: null });

  await setPaused(db, false, "Owner");
  await shop.allow({ repairs: false, promotionsPerDay: 5, minRealCalls: 1 });
  await shop.repair(shop);
  await turn(3);
  expect(await shop.number()).toBe(3);
  const repairs = await db.repair.findMany({ orderBy: { createdAt: "asc" } });
  const { survivors } = await VIEWS.holds(db, { repairId: repairs[0].id });
  expect(survivors[0].holds.map(({ reason }) => reason)).toContainEqual(
    expect.stringContaining("has been live before"),
  );
});

test("what a person published afterwards is not undone, even before Regraft has heard of it", async () => {
  const shop = await promotedShop(AUTOMATIC);
  await shop.arrive(wrongCalls(8));
  shop.publish(edited(shop.live().workflow_json, "goodbye", { prompt: "Wave." }));
  const writes = shop.writes().length;
  await shop.turn();
  await shop.sync();
  await shop.db.watch.updateMany({ where: { rollBackAt: { not: null } }, data: { rollBackAt: new Date() } });
  await shop.turn();
  expect([shop.live().version_number, shop.writes().length]).toEqual([3, writes]);
  expect(await shop.watch()).toMatchObject({ rollBackAt: null });
  expect(shop.regressions().at(-1)).toMatch(/v2 was not rolled back, since that would undo v3/);
});
