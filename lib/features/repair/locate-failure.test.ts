import { expect, it } from "vitest";
import { addCalls } from "@/lib/features/agents/add-files";
import { promote } from "@/lib/features/release/promote";
import { correctTurn } from "@/lib/features/review/correct-turn";
import { fakeCall } from "@/test/fakes/openai";
import { CALLS, callsFile, priceCall, SHOP_MODELS, shopFiles, shopScript } from "@/test/fixtures/bike-shop";
import { OWNER } from "@/test/harness/views";
import { eventually, openWorkshop } from "@/test/harness/workshop";
import { replayAgain } from "./replay-again";
import { startRepair } from "./start-repair";

const named = (id, node = "prices") => ({ id, turns: [{ ...priceCall(id, "Tune-up", 40).turns[0], node }] });

function unnamed(id, caller = "How much is a tune-up?") {
  return { id, turns: [{ caller, agent: "A tune-up is $40." }] };
}

const stray = (id) => unnamed(id, "How much is a tune-up today?");
const times = (count, make) => Array.from({ length: count }, (_, n) => make(`${make.name}-${n}`));

/** The words suggest Prices, but this agent takes whoever says "today" to Parts. */
function strays(request) {
  const isAtWelcome = request.tools?.some((tool) => tool.function.name === "parts");
  const isForToday = /today/.test(request.messages.findLast(({ role }) => role === "user")?.content);
  return isAtWelcome && isForToday ? { tool_calls: [fakeCall("parts")] } : shopScript(request);
}

async function guessedShop(wrong, script = strays) {
  const workshop = await openWorkshop(script);
  const shop = await workshop.addShop({ ...shopFiles(), calls: [callsFile([...wrong, ...CALLS.slice(1)])] });
  const failures = async () =>
    (await workshop.db.failure.findMany({ orderBy: { callCount: "desc" } })).map(({ id, blame, callCount }) => ({
      isRepaired: id === shop.failureId,
      node: JSON.parse(blame).cause.node,
      callCount,
    }));
  const patchedNodes = async () =>
    (await workshop.db.candidate.findMany()).map(({ body }) => JSON.parse(body).patch.node);
  const add = async (calls) => {
    await addCalls(workshop.db, shop.agentId, [callsFile(calls, "later.jsonl")]);
    await workshop.work();
  };
  const lastJob = async () => (await shop.view()).repair.job;
  return { ...workshop, shop, failures, patchedNodes, add, lastJob };
}

it("repairs the node that replay shows, on the same page, when the transcript names none", async () => {
  const { shop, repair, failures, patchedNodes } = await guessedShop([stray("wrong")]);
  expect(await failures()).toEqual([{ isRepaired: true, node: "prices", callCount: 1 }]);
  await repair(shop);
  const [{ node }, ...others] = await failures();
  expect([node, others]).toEqual([expect.stringMatching(/^(parts|welcome)$/), []]);
  expect(await patchedNodes()).toContain(node);
  expect(await patchedNodes()).not.toContain("prices");
  expect((await shop.view()).failure.title).not.toMatch(/^prices/i);
});

it("follows a sample that all went one way, however many calls were not replayed", async () => {
  const { shop, repair, failures, patchedNodes } = await guessedShop(times(45, stray));
  await repair(shop);
  expect(await failures()).toMatchObject([
    { isRepaired: false, node: "prices", callCount: 25 },
    { isRepaired: true, callCount: 20 },
  ]);
  expect(await patchedNodes()).not.toContain("prices");
});

it("leaves the calls that it did not replay under the guess, and points their repair to the located failure", async () => {
  const { db, shop, repair, work, failures } = await guessedShop(times(23, stray));
  await repair(shop);
  expect(await failures()).toMatchObject([
    { isRepaired: true, callCount: 20 },
    { isRepaired: false, node: "prices", callCount: 3 },
  ]);
  const rest = await db.failure.findFirst({ where: { callCount: 3 } });
  await startRepair(db, rest.id);
  await work();
  const { title, callCount } = await db.failure.findUnique({ where: { id: shop.failureId } });
  expect(callCount).toBe(23);
  expect((await db.job.findFirst({ where: { repair: { failureId: rest.id } } })).message).toContain(title);
});

it("keeps the node that a person blamed", async () => {
  const { db, shop, repair, patchedNodes } = await guessedShop([stray("wrong")]);
  const { id: callId } = await db.call.findFirst({ where: { name: "wrong" } });
  await correctTurn(db, { kind: "blame", callId, turn: 0, node: "prices" }, "Owner");
  await repair(shop);
  expect(await patchedNodes()).toContain("prices");
});

it.each([
  ["name their node", [...times(5, named), stray("stray")], 5, 1],
  ["replay to the guessed node, or were not replayed", [...times(25, unnamed), ...times(11, stray)], 25, 11],
])("moves the strays out and repairs the failure as it is, when most calls %s", async (_, calls, stay, leave) => {
  const { shop, repair, failures, patchedNodes } = await guessedShop(calls);
  const { title } = (await shop.view()).failure;
  await repair(shop);
  expect(await failures()).toMatchObject([
    { isRepaired: true, node: "prices", callCount: stay },
    { isRepaired: false, callCount: leave },
  ]);
  expect((await shop.view()).failure.title).toBe(title);
  expect(await patchedNodes()).toContain("prices");
});

it("keeps the cause of a failure that has had patches, so that promoting one resolves no other", async () => {
  const { db, keys, shop, repair, add, failures } = await guessedShop([named("wrong")]);
  const { survivor } = await repair(shop);
  await add(times(3, stray));
  await repair(shop);
  expect(await failures()).toMatchObject([
    { isRepaired: false, callCount: 3 },
    { isRepaired: true, node: "prices", callCount: 1 },
  ]);
  await promote(keys, { candidateId: survivor.id, seenLive: 1 }, OWNER);
  expect(await db.failure.findMany({ where: { resolvedIn: null } })).toMatchObject([{ callCount: 3 }]);
});

it("repairs the calls that are left when a stray joins a failure that is already known", async () => {
  const { shop, repair, add, failures, lastJob } = await guessedShop(times(5, named));
  await add([stray("first")]);
  await repair(shop);
  await add([stray("second")]);
  await repair(shop);
  expect(await lastJob()).toMatchObject({ status: "done" });
  expect((await failures()).map(({ callCount }) => callCount)).toEqual([5, 2]);
});

it("repairs a failure that comes back in a call that names no node, after a fix that gave its node a lookup", async () => {
  let ignoresLookup = false;
  const script = (request) => {
    const tools = request.tools?.filter((tool) => !ignoresLookup || !tool.function.name.startsWith("retrieve"));
    return shopScript({ ...request, tools });
  };
  const { keys, shop, repair, add, failures, lastJob } = await guessedShop([unnamed("wrong")], script);
  const { survivor } = await repair(shop);
  await promote(keys, { candidateId: survivor.id, seenLive: 1 }, OWNER);
  ignoresLookup = true;
  await add([unnamed("again")]);
  await repair(shop);
  expect(await lastJob()).toMatchObject({ status: "done" });
  expect(await failures()).toEqual([{ isRepaired: true, node: "prices", callCount: 2 }]);
});

it.each([0, 4])(
  "writes no patch when the model is out after %i requests, and locates on resuming",
  async (answered) => {
    let quota = Number.POSITIVE_INFINITY;
    const spent = { status: 429, body: { error: { message: "No quota is left.", code: "insufficient_quota" } } };
    const { db, shop, settings, work, failures, patchedNodes, lastJob } = await guessedShop(
      times(3, stray),
      (request) => (quota-- > 0 ? strays(request) : spent),
    );
    settings.models.concurrency = 1;
    quota = answered;
    await startRepair(db, shop.failureId);
    await work();
    expect(await lastJob()).toMatchObject({ status: "failed", message: expect.stringMatching(/quota|credit/i) });
    expect(await patchedNodes()).toEqual([]);
    expect(await failures()).toEqual([{ isRepaired: true, node: "prices", callCount: 3 }]);

    quota = Number.POSITIVE_INFINITY;
    await replayAgain(db, (await shop.view()).repair.id, "resume");
    await work();
    const [{ node }] = await failures();
    expect(node).not.toBe("prices");
    expect(await patchedNodes()).toContain(node);
  },
);

it("counts the calls that it is locating on the repair's page, and stops counting once it writes patches", async () => {
  const held = new Set();
  const { db, shop, settings, run, idle, lastJob } = await guessedShop(times(2, stray), async (request) => {
    await eventually(() => expect(held).not.toContain(request.model));
    return strays(request);
  });
  settings.models.proposerModel = "proposer";
  held.add(SHOP_MODELS.agentModel).add("proposer");
  await startRepair(db, shop.failureId);
  run();
  await eventually(async () => expect((await lastJob()).progress?.work).toEqual({ done: 0, total: 2 }));
  held.delete(SHOP_MODELS.agentModel);
  await eventually(async () => expect(await lastJob()).toMatchObject({ active: true, progress: { work: null } }));
  held.clear();
  await idle();
});
