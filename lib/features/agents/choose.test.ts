import { expect, it } from "vitest";
import { LINES } from "@/lib/engine/knowledge/table";
import { callsFile, priceCall, shopFiles } from "@/test/fixtures/bike-shop";
import { fileOf } from "@/test/fixtures/builders";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { replaceDocument, saveDocuments } from "./change-knowledge";
import { choose } from "./choose";

async function setUp(name, text, prices) {
  const workshop = await openWorkshop();
  const { db, work } = workshop;
  const calls = [callsFile(prices.map((price) => priceCall(String(price), "Tune-up", price)))];
  const { agentId } = await workshop.addShop({ ...shopFiles(), knowledge: [fileOf(name, text)], calls });
  const shown = (document = name, params = {}) => VIEWS.understood(db, { agentId, document, ...params });
  return {
    ...workshop,
    agentId,
    shown,
    unsettled: () => VIEWS.unsettled(db, { agentId }),
    choose: (choice, undo) => choose(db, { agentId, choice: { document: name, table: "", ...choice }, undo }, "Owner"),
    values: async (document) =>
      (await shown(document)).table.rows.flatMap(({ facts }) => facts.map(({ value }) => value)),
    async statuses() {
      await work();
      return (await db.call.findMany({ orderBy: { id: "asc" } })).map(({ status }) => status);
    },
  };
}

it("asks which price a caller pays, fails no answer until then, and keeps the answer for a new file", async () => {
  const shop = await setUp("prices.csv", "Work,Price A,Price B\nTune-up,$85,$70\nFlat repair,$18,$15\n", [85, 70]);
  const { db, agentId, statuses, unsettled } = shop;
  expect(await unsettled()).toEqual([{ document: "prices.csv", questions: 1, lapsed: 0 }]);
  expect(await statuses()).not.toContain("wrong");

  const answer = { kind: "column", column: "Price A", forCallers: true };
  expect(await shop.choose(answer)).toEqual({ changed: 1, rechecks: 2 });
  expect([await statuses(), await unsettled()]).toEqual([["correct", "wrong"], []]);
  expect(await shop.choose(answer)).toEqual({ changed: 0, rechecks: 0 });

  const next = fileOf("next year.csv", "WORK;PRICE B;PRICE A\nFlat repair;$16;$20\nTune-up;$75;$95\n");
  await replaceDocument(db, agentId, "prices.csv", next, new Date());
  expect([await shop.values(next.name), await unsettled()]).toEqual([["$20", "$95"], []]);
  await shop.choose({ ...answer, document: next.name }, true);
  expect(await unsettled()).toMatchObject([{ document: next.name, questions: 1 }]);
});

it("checks against a corrected cell until the file gives another value there, and then says so", async () => {
  const shop = await setUp("prices.csv", "Work,Price\nTune-up,$850\nFlat repair,$18\n", [85]);
  expect(await shop.statuses()).toEqual(["wrong"]);
  await shop.choose({ kind: "cell", row: "Tune-up", column: "Price", was: "$850", value: "$85" });
  expect(await shop.statuses()).toEqual(["correct"]);
  expect((await shop.shown("prices.csv", { search: "TUNE" })).table.rows).toMatchObject([
    { cells: [{}, { text: "$850", corrected: "$85" }], facts: [{ value: "$85" }] },
  ]);

  await saveDocuments(shop.db, shop.agentId, [fileOf("prices.csv", "Work,Price\nTune-up,$95\n")], new Date());
  expect([await shop.values(), await shop.unsettled()]).toMatchObject([["$95"], [{ lapsed: 1 }]]);
});

it("treats the lines outside tables alike, and keeps one out when its price changes", async () => {
  const list = (staff) => `# Prices\n\n- Tune-up: $58\n- Friends of the shop: $${staff}\n\nCome and see us.\n`;
  const shop = await setUp("prices.md", list(30), [85]);
  const [tuneUp, friends] = (await shop.shown()).table.rows;
  await shop.choose({ kind: "row", table: LINES, row: friends.name, forCallers: false });
  const cell = { column: LINES, was: tuneUp.cells[0].text, value: "Tune-up: $85" };
  await shop.choose({ kind: "cell", table: LINES, row: tuneUp.name, ...cell });
  await saveDocuments(shop.db, shop.agentId, [fileOf("prices.md", list(35))], null);
  expect([await shop.values(), await shop.statuses(), await shop.unsettled()]).toEqual([["$85"], ["correct"], []]);
});

it("follows a table whose year changes, and lapses with one that is gone", async () => {
  const table = (heading, price) => `## ${heading}\n\n| Work | Price |\n|---|---|\n| Tune-up | $${price} |\n\n`;
  const shop = await setUp("prices.md", table("Shop", 85) + table("Friends 2026", 30), [85]);
  const save = (text) => saveDocuments(shop.db, shop.agentId, [fileOf("prices.md", text)], null);
  await shop.choose({ kind: "row", table: "Friends 2026", row: "Tune-up", forCallers: false });
  await save(table("Shop", 85) + table("Friends 2027", 35));
  expect(await shop.unsettled()).toEqual([]);
  await save(table("Shop", 85));
  expect([await shop.statuses(), await shop.unsettled()]).toMatchObject([["correct"], [{ lapsed: 1 }]]);
});
