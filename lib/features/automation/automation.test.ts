import { expect, onTestFinished, test } from "vitest";
import { addChannel } from "@/lib/features/alerts/channels";
import { replayOnLive } from "@/lib/features/repair/replay-again";
import { startRepair } from "@/lib/features/repair/start-repair";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { DEFAULT_LIMITS } from "@/lib/store/settings/limits";
import { writeSettings } from "@/lib/store/settings/settings";
import { shopDefinition } from "@/test/fakes/dograh-bike-shop";
import { startReceiver } from "@/test/fakes/receiver";
import { CALLS, priceCall, shopScript } from "@/test/fixtures/bike-shop";
import { automatedShop, LENIENT, ranOn, rightCalls } from "@/test/harness/automated-shop";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { savePolicy, setPaused } from "./policy";

async function reasonsOf({ db }) {
  const { id } = await db.repair.findFirst({ orderBy: { createdAt: "desc" } });
  const { survivors } = await VIEWS.holds(db, { repairId: id });
  return survivors.flatMap(({ holds }) => holds.map(({ reason }) => reason));
}

const wake = ({ db }) =>
  db.repair.updateMany({ where: { followUpAt: { not: null } }, data: { followUpAt: new Date() } });

test("a failure is repaired once, and only when allowed, undismissed and within the budget", async () => {
  const shop = await automatedShop();
  const { db, keys, agentId, turn } = shop;
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  await addChannel(keys, { kind: "webhook", name: "Desk", url: receiver.url }, "Owner");
  const repairsAfter = async (change) => {
    await change();
    await turn();
    return db.repair.count();
  };
  const allow = () => shop.allow({ promotes: false });
  expect(await repairsAfter(() => {})).toBe(0);
  await db.failure.updateMany({ data: { dismissedAt: new Date(), dismissedWhy: "not_important" } });
  expect(await repairsAfter(allow)).toBe(0);
  await db.failure.updateMany({ data: { dismissedAt: null, dismissedWhy: null } });
  await writeSettings(db, {
    limits: JSON.stringify({ ...DEFAULT_LIMITS, day: { ...DEFAULT_LIMITS.day, requests: 2 } }),
  });
  expect(await repairsAfter(allow)).toBe(0);
  expect((await VIEWS.automation(db, { id: agentId })).notice).toMatch(/would go over the spending limits/);
  await writeSettings(db, { limits: JSON.stringify(DEFAULT_LIMITS) });
  expect(await repairsAfter(allow)).toBe(1);
  expect(await repairsAfter(() => shop.arrive([priceCall("", "Tune-up", 41)]))).toBe(1);
  expect(receiver.requests.map(({ json }) => json)).toMatchObject([
    { type: "review", data: { url: expect.stringContaining(`/failures/${shop.failureId}?repair=`) } },
  ]);

  // Turning auto-promotion on does not ship what was already left to people.
  await shop.allow();
  await turn(2);
  expect(await reasonsOf(shop)).toContain("This repair ended before auto-promotion was turned on.");
  expect([shop.writes(), receiver.requests.length]).toEqual([[], 1]);
});

test("a patch waits for the rules, a draft and the pause, even one made while it is being published", async () => {
  const shop = await automatedShop();
  const { db, fake, turn } = shop;
  await shop.allow({ minRealCalls: 14, operators: ["change_transition"] });
  await turn(2);
  expect(await reasonsOf(shop)).toEqual([
    "Regraft needs 14 checked real calls on the live version to tell whether a new one is worse, and has 13 so far.",
    '"Require a tool" is not among the kinds of patch allowed.',
    "It has not had a thorough replay yet.",
    "It was replayed on 13 real calls, and the minimum is 14.",
  ]);
  await shop.allow();
  await turn();
  expect(await reasonsOf(shop)).toEqual([]);

  await db.dograhLink.updateMany({ data: { hasDraft: true } });
  await setPaused(db, true, "Owner");
  await turn();
  expect(await reasonsOf(shop)).toEqual([expect.stringContaining("Owner paused"), expect.stringContaining("draft")]);
  expect(shop.writes()).toEqual([]);

  await db.dograhLink.updateMany({ data: { hasDraft: false } });
  await setPaused(db, false, "Owner");
  fake.interfere = async ({ method }) => void (method === "PUT" && (await setPaused(db, true, "Owner")));
  await turn();
  expect(shop.writes()).not.toEqual([]);
  expect([shop.live().version_number, await shop.number()]).toEqual([1, 1]);

  fake.interfere = () => undefined;
  await setPaused(db, false, "Owner");
  await turn();
  expect([shop.live().version_number, await shop.number()]).toEqual([2, 2]);
  expect((await VIEWS.automation(db, { id: shop.agentId })).obstacles).toEqual([
    expect.stringContaining("limit of 1 automatic promotion"),
    expect.stringContaining("v2 went live by itself, and it is too early to tell"),
    expect.stringContaining("has 0 so far"),
  ]);
  await shop.arrive(rightCalls(30));
  await shop.allow({ promotionsPerDay: 2 });
  await turn();
  expect(await VIEWS.automation(db, { id: shop.agentId })).toMatchObject({
    obstacles: [],
    watched: { watch: { state: "holding" } },
  });
});

test("after a person publishes, the patch is replayed on their version and keeps their change", async () => {
  const shop = await automatedShop();
  await shop.allow();
  await shop.turn();
  shop.publish(shopDefinition({ prompt: "Say what the work costs, kindly." }));
  await shop.sync();
  await shop.turn(2);
  // Nothing could show that a promotion was worse than a version which has had no calls, or what model that runs on.
  expect(await reasonsOf(shop)).toContain(
    "Regraft needs 13 checked real calls on the live version to tell whether a new one is worse, and has 0 so far.",
  );
  expect(await shop.number()).toBe(2);
  await shop.arrive(rightCalls(13));
  await wake(shop);
  await shop.turn(2);
  expect(await shop.number()).toBe(3);
  expect(JSON.stringify(shop.live().workflow_json)).toMatch(/kindly.*retrieve_from_knowledge_base/);
  expect(await shop.db.repair.count({ where: { automatic: true } })).toBe(2);
});

test("a person's rejection stops it, and their later approval reaches the memory of every repair", async () => {
  const shop = await automatedShop();
  const { db, turn } = shop;
  await shop.allow({ repairs: false });
  const { survivor: first } = await shop.repair(shop);
  await reviewCandidate(
    db,
    { candidateId: first.id, judgement: "rejected", reason: "Wrong tone", note: "", seen: 0 },
    "Owner",
  );
  await turn(2);
  expect(await reasonsOf(shop)).toContain("A person rejected a patch for this failure.");
  expect(shop.writes()).toEqual([]);

  await replayOnLive(db, (await db.repair.findFirst()).id);
  await shop.work();
  const rejections = () => db.fix.count({ where: { decision: "rejected" } });
  expect(await rejections()).toBe(2);
  const twin = await db.candidate.findFirst({ where: { outcome: "survived", id: { not: first.id } } });
  await reviewCandidate(db, { candidateId: twin.id, judgement: "approved", note: "", seen: 1 }, "Owner");
  expect(await rejections()).toBe(0);
});

test.each([
  ["another model", { run: ranOn("gpt-4.1") }, "Replay uses shop-agent, but the agent runs on gpt-4.1."],
  ["a managed model of the same name", { run: ranOn("shop-agent", "dograh") }, "runs on dograh/shop-agent"],
])("the gate's evidence on %s promotes nothing", async (_, options, reason) => {
  const shop = await automatedShop(options);
  await shop.allow();
  await shop.turn(3);
  expect(await reasonsOf(shop)).toContainEqual(expect.stringMatching(reason));
  expect(shop.writes()).toEqual([]);
});

test("a failure that only a simulated caller met is neither repaired nor promoted by itself", async () => {
  const shop = await automatedShop();
  const { db } = shop;
  const { id, transcript } = await db.call.findFirst({ where: { status: "wrong" }, include: { transcript: true } });
  const body = JSON.stringify({ ...JSON.parse(transcript.body), simulated: true });
  await db.call.update({ where: { id }, data: { simulated: true, transcript: { update: { body } } } });
  await shop.allow({ minRealCalls: 1 });
  await shop.turn();
  expect(await db.repair.count()).toBe(0);
  await startRepair(db, shop.failureId);
  await shop.turn(3);
  expect(await reasonsOf(shop)).toContain("It fixes no wrong answer that a real caller heard.");
  expect(shop.writes()).toEqual([]);
});

test("an answer that no judge could check keeps a patch from going live by itself", async () => {
  const [caller, agent] = ["How much is a new saddle?", "A new saddle is $30."];
  const script = (request) => {
    const asked = request.model === "shop-agent" && request.messages.findLast(({ role }) => role === "user")?.content;
    const isAtPrices = !request.tools?.some((tool) => tool.function.name === "prices");
    if (asked !== caller) return shopScript(request);
    return isAtPrices
      ? { content: agent }
      : shopScript({ ...request, messages: [{ role: "user", content: "tune-up" }] });
  };
  const calls = [...CALLS, ...rightCalls(12), { turns: [{ caller, agent, node: "prices" }] }];
  const shop = await automatedShop({ calls, script });
  await shop.allow();
  await shop.turn(3);
  expect(await reasonsOf(shop)).toContain("No judge could check 1 replayed turn.");
  expect(shop.writes()).toEqual([]);
});

test("a repair that an outage stopped is resumed after a wait, and a cancelled one is left", async () => {
  let isDown = true;
  const script = (request) => (isDown && request.model === "shop-agent" ? { status: 401 } : shopScript(request));
  const shop = await automatedShop({ script });
  const { db, turn } = shop;
  const status = async () => (await db.job.findFirst({ where: { kind: "repair" } })).status;
  await shop.allow({ promotes: false });
  await turn(2);
  isDown = false;
  await wake(shop);
  await turn();
  expect(await status()).toBe("failed");
  const endedLongAgo = (status) =>
    db.job.updateMany({ where: { kind: "repair" }, data: { status, finishedAt: new Date(0) } });
  await endedLongAgo("failed");
  await wake(shop);
  await turn();
  expect([await status(), await db.repair.count()]).toEqual(["done", 1]);
  await endedLongAgo("cancelled");
  await turn();
  expect(await status()).toBe("cancelled");
});

test("auto-promotion cannot be turned on for an agent from files, and the audit log keeps to a person's agents", async () => {
  const { db, addShop } = await openWorkshop();
  const { agentId } = await addShop();
  await expect(savePolicy(db, { agentId, ...LENIENT }, "Owner")).rejects.toThrow(/came from files/);
  await savePolicy(db, { agentId, ...LENIENT, promotes: false }, "Owner");
  await setPaused(db, true, "Owner");
  const seen = async (person, params = {}) => (await VIEWS.audit(db, params, person)).events.map(({ agent }) => agent);
  const outsider = { name: "Admin", role: "admin", client: "Bikes" };
  expect(await seen(undefined, { kind: "automation" })).toEqual([null, "Bike shop"]);
  expect([await seen(undefined, { kind: "rollback" }), await seen(outsider)]).toEqual([[], []]);
  await expect(seen(outsider, { agentId })).rejects.toThrow(/not allowed/);
  await db.agent.updateMany({ data: { client: "Bikes" } });
  expect(await seen(outsider, { kind: "automation" })).toEqual(["Bike shop"]);
  await expect(VIEWS.automation(db, { id: agentId }, { ...outsider, role: "designer" })).rejects.toThrow(/not allowed/);
});
