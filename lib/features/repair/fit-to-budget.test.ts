import { expect, it } from "vitest";
import { setPinned } from "@/lib/store/queries/calls";
import { CALLS, callsFile, priceCall, shopFiles } from "@/test/fixtures/bike-shop";
import { openWorkshop } from "@/test/harness/workshop";

it("chooses as many calls as the limit covers, with the pinned one and every route, and says so", async () => {
  const { db, settings, addShop, repair } = await openWorkshop();
  const asked = Array.from({ length: 150 }, (_, index) => {
    const { id, turns } = priceCall(`call-${index}`, "Flat repair");
    const startedAt = new Date(Date.UTC(2026, 0, 1, index)).toISOString();
    return { id, startedAt, turns: [{ ...turns[0], caller: `${"So. ".repeat(index)}${turns[0].caller}` }] };
  });
  asked[1].turns.push({ caller: "Bye.", agent: "Hello!", node: "goodbye" });
  const shop = await addShop({ ...shopFiles(), calls: [callsFile([CALLS[0], ...asked])] });
  await setPinned(db, (await db.call.findFirst({ where: { name: "call-0" } })).id, true);
  settings.limits.repair.requests = 1_500;

  const { survivor } = await repair(shop);
  const replayed = new Set(survivor.decision.cells.map(({ caseId }) => caseId.split("#")[0]));
  expect(["call-0", "call-1", "call-2", "call-149"].map((id) => replayed.has(id))).toEqual([true, true, false, true]);
  expect(survivor.decision.caveats).toContainEqual({
    kind: "calls_left_out",
    text: expect.stringMatching(/It was tried on \d\d of 151 calls/),
  });
});
