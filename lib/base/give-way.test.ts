import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { giveWay, goFirst } from "./give-way";

test("long work goes on only once a page under way is answered", async () => {
  const order: string[] = [];
  goFirst(setTimeout(20).then(() => order.push("page")));
  await giveWay();
  expect([...order, "work"]).toEqual(["page", "work"]);
});

test("a request that is never answered does not stop long work", async () => {
  goFirst(new Promise(() => {}));
  await expect(giveWay()).resolves.toBeUndefined();
});
