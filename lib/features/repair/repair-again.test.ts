import { expect, it } from "vitest";
import { openWorkshop } from "@/test/harness/workshop";

it("does not write again what replay rejected, until the knowledge changes", async () => {
  const { db, repairedShop, repair } = await openWorkshop();
  const shop = await repairedShop();
  const patches = async () => (await shop.view()).repair.round.candidates.map(({ patch }) => patch);
  await repair(shop);
  expect(await patches()).toContainEqual(shop.survivor.patch);
  expect(await patches()).not.toContainEqual(shop.loser.patch);

  await db.agent.update({ where: { id: shop.agentId }, data: { revision: { increment: 1 } } });
  await repair(shop);
  expect(await patches()).toContainEqual(shop.loser.patch);
});
