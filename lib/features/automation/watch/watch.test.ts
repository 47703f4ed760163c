import { expect, onTestFinished, test } from "vitest";
import { fault, withFindings } from "@/lib/engine/check/verdict";
import { saveDocuments } from "@/lib/features/agents/change-knowledge";
import { addChannel } from "@/lib/features/alerts/channels";
import { setPaused } from "@/lib/features/automation/policy";
import { recheckCalls } from "@/lib/features/calls/recheck-calls";
import { saveGoal } from "@/lib/features/goals/change-goals";
import { deleteChosenCalls } from "@/lib/features/privacy/chosen-calls";
import { promote } from "@/lib/features/release/promote";
import { disconnect } from "@/lib/features/sync/connections";
import { startReceiver } from "@/test/fakes/receiver";
import { CALLS, knowledgeFile, priceCall, shopScript } from "@/test/fixtures/bike-shop";
import { passed, spanIn } from "@/test/fixtures/several-findings";
import { automatedShop, rightCalls, wrongCalls } from "@/test/harness/automated-shop";
import { recount } from "@/test/harness/goals-desk";
import { edited } from "@/test/harness/releasing";
import { outdateCalls, saveVerdicts } from "@/test/harness/save-verdicts";
import { OWNER, VIEWS } from "@/test/harness/views";

async function promotedShop(actor, script) {
  const shop = await automatedShop({ calls: [...CALLS, ...rightCalls(10)], script });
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
  const doubtful = Array.from({ length: 2 }, () => [unchecked("Yes, we sell helmets."), unchecked("")]).flat();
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

test("a judge that is unreadable or out rolls no good version back, and a long outage is announced", async () => {
  let isDown = false;
  const shop = await promotedShop(AUTOMATIC, (request) => (isDown ? { status: 401 } : shopScript(request)));
  // As many wrong calls as before, among right ones that only the model can decide.
  const usual = Array.from({ length: 60 }, (_, at) => (at % 15 === 14 ? wrongCalls(1)[0] : unchecked("Yes, we do.")));
  await shop.arrive(usual);
  await shop.turn();
  expect(await shop.watch()).toMatchObject({ calls: 4, wrong: 4, undecided: 56, rollBackAt: null });
  isDown = true;
  await shop.arrive(usual);
  await shop.turn();
  expect(await shop.watch()).toMatchObject({ calls: 4, wrong: 4, rollBackAt: null });
  expect([await shop.number(), await shop.remembered()]).toEqual([2, "promoted"]);

  const longAgo = new Date(Date.now() - 3_600_000);
  await shop.db.dograhLink.updateMany({ data: { checksFrom: longAgo } });
  await shop.db.call.updateMany({ where: { status: "pending" }, data: { startedAt: longAgo } });
  await shop.turn(2);
  expect(shop.regressions().filter((text) => text.includes("cannot tell"))).toEqual([
    "Bike shop: v2 went live by itself, and Regraft cannot tell whether it is worse. Its new calls cannot be checked.",
  ]);
});

test("a rise that came with new prices is announced, and is neither rolled back nor held against the fix", async () => {
  const shop = await promotedShop(AUTOMATIC);
  const { name, bytes } = knowledgeFile();
  const dearer = Buffer.from(Buffer.from(bytes).toString().replace("$18", "$25"));
  await saveDocuments(shop.db, shop.agentId, [{ name, bytes: dearer }], new Date());
  await shop.arrive(Array.from({ length: 8 }, () => priceCall("", "Flat repair")));
  await shop.turn();
  expect(await shop.watch()).toMatchObject({ state: "worse", checkedAlike: false, wrong: 8 });
  expect(shop.regressions()).toEqual([expect.stringMatching(/knowledge changed.*until a person/)]);
  expect([await shop.number(), await shop.remembered()]).toEqual([2, "promoted"]);
});

test("it is still rolled back after its baseline was deleted and Dograh published it again unchanged", async () => {
  const shop = await promotedShop(AUTOMATIC);
  await shop.turn();
  for (const { id } of await shop.db.call.findMany()) await deleteChosenCalls(shop.db, [id], OWNER);
  shop.publish(shop.live().workflow_json);
  await shop.arrive(wrongCalls(8));
  await shop.turn();
  expect(await shop.watch()).toMatchObject({ state: "worse", calls: 8, callsBefore: 15, wrongBefore: 1 });
  expect([shop.live().version_number, await shop.remembered()]).toEqual([4, "rolled_back"]);
});

test("calls that are partly checked count as not wrong", async () => {
  const shop = await promotedShop(AUTOMATIC);
  await shop.arrive([...rightCalls(6), ...wrongCalls(1)]);
  const partly = (verdict, { reply }) => passed(verdict, { unchecked: [spanIn(reply, "is")] });
  await saveVerdicts(shop.db, { status: { not: "wrong" } }, partly);
  await shop.turn();
  expect(await shop.watch()).toMatchObject({ calls: 7, wrong: 1, undecided: 0, callsBefore: 15, wrongBefore: 1 });
});

async function update({ db, keys, turn }) {
  await outdateCalls(db);
  await recheckCalls.run(keys, new AbortController().signal);
  await turn(2);
}

test("what an update finds in stored calls sets nothing off, and new calls still do", async () => {
  const shop = await promotedShop(AUTOMATIC);
  const { db } = shop;
  const atParts = { turns: [{ ...wrongCalls(1)[0].turns[0], node: "parts" }] };
  await shop.arrive([...wrongCalls(8), priceCall("", "Tune-up", 40), atParts]);
  await saveVerdicts(db, { version: { number: 2 } }, (verdict) => passed(verdict));
  await shop.turn();
  expect(await shop.watch()).toMatchObject({ state: "too_early", calls: 10, wrong: 0 });

  await update(shop);
  expect(await shop.watch()).toMatchObject({ state: "too_early", wrong: 10, rollBackAt: null });
  expect([shop.regressions(), await shop.number(), await shop.remembered()]).toEqual([[], 2, "promoted"]);
  await shop.allow({ promotes: false });
  await shop.turn();
  expect(await db.repair.count({ where: { automatic: true } })).toBe(0);

  await shop.arrive(wrongCalls(8));
  await shop.turn();
  expect(await shop.watch()).toMatchObject({ state: "worse" });
});

test.each([
  ["real", wrongCalls(8), "worse"],
  ["of false alarms", rightCalls(8), "too_early"],
])("a rise that was %s before an update is not announced again", async (_, calls, state) => {
  const shop = await promotedShop(OWNER);
  await shop.arrive(calls);
  const alarm = fault({ level: "serious", failureType: "unconfirmed_action", reasoning: "No tool ran." });
  await saveVerdicts(shop.db, { version: { number: 2 } }, (verdict) => withFindings(verdict, [alarm]));
  await shop.turn();
  expect(await shop.watch()).toMatchObject({ state: "worse" });
  await update(shop);
  expect([(await shop.watch()).state, shop.regressions().length]).toEqual([state, 1]);
});

test("a rollback that is owed when the agent is disconnected is not claimed", async () => {
  const shop = await promotedShop(AUTOMATIC);
  await shop.arrive(wrongCalls(8));
  await disconnect(shop.db, shop.connectionId, "Owner");
  await shop.turn(2);
  expect([await shop.number(), shop.live().version_number]).toEqual([2, 2]);
  expect(await shop.db.auditEvent.count({ where: { kind: "rollback" } })).toBe(0);
  expect((await shop.watch()).problem).toContain("Dograh still runs v2");
  expect(shop.regressions().at(-1)).toContain("Connect it again");
  expect(await VIEWS.live(shop.db, { agentId: shop.agentId })).toMatchObject({ connected: false, isFile: false });
});

test("a version that was published in Dograh is watched, and the Automation tab says what came of it", async () => {
  const shop = await automatedShop({ calls: [...CALLS, ...rightCalls(10)] });
  shop.publish(edited(shop.live().workflow_json, "prices", { prompt: "Guess the price." }));
  await shop.arrive(wrongCalls(8));
  await shop.turn();
  expect(await VIEWS.automation(shop.db, { id: shop.agentId })).toMatchObject({
    watched: { number: 2, watch: { state: "worse" } },
    lately: [{ summary: expect.stringMatching(/v2 is worse than v1.*until a person rolls it back/) }],
  });
  expect(shop.live().version_number).toBe(2);
});

const PRICED = { name: "Quote a price", met: { node: "prices" } };
const strayCalls = (length) =>
  Array.from({ length }, () => ({ turns: [{ caller: "Hello.", agent: "Hello.", node: "parts" }] }));

test("an automatic promotion is rolled back when a goal clearly falls, though no answer is wrong", async () => {
  const shop = await promotedShop(AUTOMATIC);
  await saveGoal(shop.db, { agentId: shop.agentId, goal: PRICED }, "Owner");
  await shop.arrive([...rightCalls(2), ...strayCalls(12)]);
  await shop.turn(2);
  // The calls from before are not counted by the goal yet.
  expect(await shop.watch()).toMatchObject({ state: "too_early", wrong: 0 });

  await recount(shop.keys);
  await shop.turn(2);
  const fell = "The goal “Quote a price” fell: it was met in 2 of 14 calls, against 15 of 15 before.";
  expect([await shop.number(), shop.regressions()]).toEqual([3, [expect.stringContaining(fell)]]);
  const rollback = await shop.db.auditEvent.findFirst({ where: { kind: "rollback" } });
  expect(rollback.why).toContain(fell);
  expect(JSON.parse(rollback.evidence)).toMatchObject({ goalThatFell: PRICED.name, goalMissed: 12 });
});

test("calls that a goal does not apply to count on neither side, and deleted ones stay as they were counted", async () => {
  const shop = await promotedShop(AUTOMATIC);
  const { db, agentId } = shop;
  await saveGoal(db, { agentId, goal: { ...PRICED, after: { node: "prices" } } }, "Owner");
  await recount(shop.keys);
  await shop.turn();
  const before = await db.call.findMany({ where: { simulated: false } });
  await deleteChosenCalls(
    db,
    before.map(({ id }) => id),
    OWNER,
  );
  await shop.arrive([...rightCalls(2), ...strayCalls(20)]);
  await shop.turn();
  const [{ watch }] = (await VIEWS.timeline(db, { id: agentId })).rows;
  expect(watch).toMatchObject({ state: "too_early", goals: [{ met: 2, calls: 2, callsBefore: 15, fell: false }] });
});
