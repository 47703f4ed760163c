import { expect, onTestFinished, test, vi } from "vitest";
import { addChannel, muteTopics } from "@/lib/features/alerts/channels";
import { startSync } from "@/lib/features/sync/start-sync";
import { startBackground } from "@/lib/server/worker/chores";
import { startReceiver } from "@/test/fakes/receiver";
import { priceCall } from "@/test/fixtures/bike-shop";
import { automatedShop, ranOn, rightCalls, wrongCalls } from "@/test/harness/automated-shop";
import { VIEWS } from "@/test/harness/views";

const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

test("nobody touches it: a wrong call is repaired and promoted, calls get worse, and it is rolled back", async () => {
  const shop = await automatedShop({ calls: rightCalls(20) });
  const { db, keys, agentId } = shop;
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const { channelId } = await addChannel(keys, { kind: "webhook", name: "On call", url: receiver.url }, "Owner");
  await muteTopics(db, { channelId, muted: ["summary"] }, "Owner");
  await shop.allow({ minRealCalls: 20, minConfidence: 95 });
  const original = structuredClone(shop.live().workflow_json);
  const setUp = await db.auditEvent.count();
  // From here on, the test only plays the callers, and Dograh's cue that a call has ended.
  onTestFinished(startBackground(keys).stop);
  async function call(...calls) {
    for (const each of calls) shop.addCall(each, ranOn());
    await startSync(db, agentId);
  }

  await call(priceCall("", "Tune-up", 40));
  await until(async () => expect((await shop.watch())?.state).toBe("too_early"));
  expect(shop.live().version_number).toBe(2);
  expect(JSON.stringify(shop.live().workflow_json)).toContain("retrieve_from_knowledge_base");
  expect(await db.repair.findMany()).toMatchObject([{ automatic: true, thorough: true }]);

  await call(...rightCalls(2), ...wrongCalls(8));
  await until(() => expect(receiver.requests.at(-1)?.body).toContain("restores v1"));
  expect([shop.live().version_number, shop.draft()]).toEqual([3, undefined]);
  expect(shop.live().workflow_json).toEqual(original);

  const alerts = receiver.requests.map(({ json }) => [json.type, json.data.text]);
  expect(alerts).toEqual([
    ["release", expect.stringContaining("v2 is live")],
    ["regression", expect.stringMatching(/v2 is worse than v1\. 8 of 10 .* against 1 of 21 .* rolling back to v1/)],
    ["release", expect.stringMatching(/v3 is live.* restores v1/)],
  ]);
  expect(JSON.stringify(alerts)).not.toMatch(/how much|tune-up|flat repair/i);
  const { events } = await VIEWS.audit(db, {});
  expect(events.slice(0, -setUp)).toMatchObject([
    { kind: "rollback", by: "Regraft", why: expect.stringContaining("clearly worse"), evidence: { wrongCalls: 8 } },
    { kind: "regression", by: "Regraft" },
    { kind: "promotion", by: "Regraft", evidence: { automatic: true, thorough: true, realCalls: 21 } },
  ]);
  expect(await db.fix.count({ where: { decision: "rolled_back" } })).toBe(1);
}, 150_000);
