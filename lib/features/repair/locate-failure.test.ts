import { expect, it } from "vitest";
import { correctTurn } from "@/lib/features/review/correct-turn";
import { fakeCall } from "@/test/fakes/openai";
import { CALLS, callsFile, priceCall, shopFiles, shopScript } from "@/test/fixtures/bike-shop";
import { openWorkshop } from "@/test/harness/workshop";
import { startRepair } from "./start-repair";

const unnamed = (id) => ({ id, turns: [{ ...priceCall(id, "Tune-up", 40).turns[0], node: undefined }] });

/** The words suggest Prices, but this agent takes a tune-up to Parts. */
function strays(request) {
  const isAtWelcome = request.tools?.some((tool) => tool.function.name === "parts");
  const isTuneUp = /tune-up/.test(request.messages.findLast(({ role }) => role === "user")?.content);
  return isAtWelcome && isTuneUp ? { tool_calls: [fakeCall("parts")] } : shopScript(request);
}

async function guessedShop(wrong) {
  const workshop = await openWorkshop(strays);
  const shop = await workshop.addShop({ ...shopFiles(), calls: [callsFile([...wrong, ...CALLS.slice(1)])] });
  const failures = async () =>
    (await workshop.db.failure.findMany({ orderBy: { callCount: "desc" } })).map(({ id, blame, callCount }) => ({
      isRepaired: id === shop.failureId,
      node: JSON.parse(blame).cause.node,
      callCount,
    }));
  const patchedNodes = async () =>
    (await workshop.db.candidate.findMany()).map(({ body }) => JSON.parse(body).patch.node);
  return { ...workshop, shop, failures, patchedNodes };
}

it("repairs the node that replay shows, on the same page, when the transcript names none", async () => {
  const { shop, repair, failures, patchedNodes } = await guessedShop([unnamed("wrong")]);
  expect(await failures()).toEqual([{ isRepaired: true, node: "prices", callCount: 1 }]);
  await repair(shop);
  const [{ node }, ...others] = await failures();
  expect([node, others]).toEqual([expect.stringMatching(/^(parts|welcome)$/), []]);
  expect(await patchedNodes()).toContain(node);
  expect(await patchedNodes()).not.toContain("prices");
  expect((await shop.view()).failure.title).not.toMatch(/^prices/i);
});

it("leaves the calls that it did not replay under the guess, and points their repair to the located failure", async () => {
  const { db, shop, repair, work, failures } = await guessedShop(
    Array.from({ length: 23 }, (_, n) => unnamed(`w${n}`)),
  );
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
  const { db, shop, repair, patchedNodes } = await guessedShop([unnamed("wrong")]);
  const { id: callId } = await db.call.findFirst({ where: { name: "wrong" } });
  await correctTurn(db, { kind: "blame", callId, turn: 0, node: "prices" }, "Owner");
  await repair(shop);
  expect(await patchedNodes()).toContain("prices");
});
