import { expect, it } from "vitest";
import { addCalls } from "@/lib/features/agents/add-files";
import { promote } from "@/lib/features/release/promote";
import { startRepair } from "@/lib/features/repair/start-repair";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { reviseAgent } from "@/lib/store/queries/agents";
import { callsFile, priceCall, shopFiles } from "@/test/fixtures/bike-shop";
import { OWNER, VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { setDismissed } from "./dismiss";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const wrongCall = (id, more = {}) => ({ ...priceCall(id, "Tune-up", 40), ...more });
const statuses = async (db, params = {}) => (await VIEWS.inbox(db, params)).rows.map(({ status }) => status);

it("counts each real call once in the trend, and finds a failure by any of its words", async () => {
  const { db, addShop } = await openWorkshop();
  const [turn] = wrongCall("").turns;
  const calls = [
    wrongCall("today", { startedAt: daysAgo(0), turns: [turn, turn] }),
    wrongCall("earlier", { startedAt: daysAgo(2) }),
    wrongCall("long-ago", { startedAt: daysAgo(40) }),
    wrongCall("made-up", { startedAt: daysAgo(1), simulated: true }),
  ];
  await addShop({ ...shopFiles(), calls: [callsFile(calls)] });

  const [row] = (await VIEWS.inbox(db, {})).rows;
  expect(row).toMatchObject({
    callCount: 4,
    simulatedCalls: 1,
    firstSeen: calls[2].startedAt,
    lastSeen: calls[0].startedAt,
  });
  expect(row.trend).toEqual([...Array(11).fill(0), 1, 0, 1]);
  const [agent] = (await VIEWS.agents(db, {})).rows;
  expect(agent.calls).toEqual({ checked: 3, wrong: 3, simulated: 1, trend: [...Array(11).fill(null), 1, null, 1] });
  expect(await statuses(db, { search: " TUNE-UP  $40 " })).toEqual(["new"]);
  for (const search of ["brakes", "%", "callId"]) expect(await statuses(db, { search })).toEqual([]);
});

it("puts a dismissed failure aside until it is reopened, and records both", async () => {
  const { db, addShop, work } = await openWorkshop();
  const { agentId, failureId } = await addShop();
  await setDismissed(db, { failureId, why: "not_important" }, "Designer");
  await expect(setDismissed(db, { failureId, why: "answer_right" }, "Owner")).rejects.toThrow("Designer has already");
  await addCalls(db, agentId, [callsFile([wrongCall("again")])]);
  await work();

  expect(await VIEWS.inbox(db, {})).toMatchObject({ rows: [], calls: { checked: 6 } });
  expect(await VIEWS.sidebar(db, {})).toEqual({ openFailures: 0 });
  expect((await VIEWS.inbox(db, { show: "dismissed" })).rows).toMatchObject([
    { status: "dismissed", callCount: 2, dismissed: { by: "Designer", why: "not_important" } },
  ]);
  await setDismissed(db, { failureId, why: null }, "Owner");
  expect(await statuses(db)).toEqual(["new"]);
  const events = await db.auditEvent.findMany({ where: { kind: "dismissal" }, orderBy: { id: "asc" } });
  expect(events).toMatchObject([{ by: "Designer", why: "It is not important" }, { by: "Owner" }]);
});

it("follows a failure from repair to regression, which a late call from the old version does not cause", async () => {
  const { db, keys, work, repairedShop, addShop } = await openWorkshop();
  const { agentId, failureId, survivor, view } = await repairedShop();
  await addCalls(db, agentId, [callsFile([wrongCall("late")])]);
  await promote(keys, { candidateId: survivor.id, seenLive: 1 }, OWNER);
  await work();
  expect(await db.call.findFirst({ where: { name: "late" } })).toMatchObject({ status: "wrong" });
  expect([await statuses(db), await statuses(db, { show: "resolved" })]).toEqual([[], ["resolved"]]);

  await setDismissed(db, { failureId, why: "not_important" }, "Owner");
  await addCalls(db, agentId, [callsFile([wrongCall("after", { startedAt: daysAgo(0) })])]);
  await work();
  await addShop(shopFiles({ name: "Another shop" }));
  const { rows } = await VIEWS.inbox(db, {});
  expect(rows.map(({ status }) => status)).toEqual(["regressed", "new"]);
  expect(rows[0].failedFix).toBe(`/failures/${failureId}?repair=${(await view()).repair.id}`);
  expect((await VIEWS.agents(db, {})).rows[0]).toMatchObject({ id: agentId, regressed: 1, live: 2 });
});

it("offers for review only what nobody has judged and is up to date, among the person's own agents", async () => {
  const { db, work, repairedShop } = await openWorkshop();
  const first = await repairedShop();
  const second = await repairedShop({ name: "Another shop" });
  const next = async (person) => (await VIEWS.nextReview(db, { failureId: first.failureId }, person)).href;
  const statusOfSecond = async () => (await statuses(db, { agentId: second.agentId }))[0];
  expect(await next()).toBe(`/failures/${second.failureId}`);
  expect(await statuses(db, { show: "needs_review" })).toHaveLength(2);

  await db.agent.update({ where: { id: first.agentId }, data: { client: "North" } });
  const north = { ...OWNER, client: "North" };
  expect(await next(north)).toBeNull();
  expect(await VIEWS.sidebar(db, {}, north)).toEqual({ openFailures: 1 });
  expect((await VIEWS.agents(db, {}, north)).rows).toMatchObject([{ id: first.agentId, waiting: 1 }]);
  expect(JSON.stringify(await VIEWS.inbox(db, { show: "all" }, north))).not.toContain(second.agentId);

  await reviewCandidate(
    db,
    { candidateId: second.survivor.id, judgement: "approved", reason: null, note: "", seen: 0 },
    "Owner",
  );
  expect([await statusOfSecond(), await next()]).toEqual(["approved", null]);
  await reviseAgent(db, second.agentId);
  expect(await statuses(db, { show: "outdated" })).toEqual(["outdated"]);
  await startRepair(db, second.failureId);
  expect(await statuses(db, { show: "repairing" })).toEqual(["repairing"]);
  await work();
  expect(await statusOfSecond()).toBe("needs_review");
});

it("works out statuses for over a thousand failures", async () => {
  const { db, addShop } = await openWorkshop();
  const { agentId, failureId } = await addShop();
  const failure = await db.failure.findUnique({ where: { id: failureId } });
  const { id: baseVersionId } = await db.version.findFirst({ where: { agentId } });
  const ids = Array.from({ length: 1_100 }, (_, index) => `copy-${index}`);
  await db.failure.createMany({ data: ids.map((id) => ({ ...failure, id, key: id })) });
  await db.repair.createMany({ data: ids.map((id) => ({ failureId: id, baseVersionId })) });
  expect((await VIEWS.inbox(db, { show: "inconclusive" })).paging.total).toBe(1_100);
});
