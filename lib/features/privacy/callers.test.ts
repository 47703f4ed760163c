import { expect, it } from "vitest";
import { priceCall } from "@/test/fixtures/bike-shop";
import { connectShop } from "@/test/harness/connected-shop";
import { tablesHolding } from "@/test/harness/every-row";
import { OWNER, VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { deleteChosenCalls, exportChosenCalls } from "./chosen-calls";

const NUMBER = "+14155550142";
const OUTSIDER = { ...OWNER, role: "admin", client: "Another client" };

async function setUp() {
  const workshop = await openWorkshop();
  const dictated = "Ring me on four one five, five five five, oh one four two. How much is a tune-up?";
  const prepare = ({ addCall }) => {
    addCall(priceCall(""), {
      initial_context: { caller_number: NUMBER },
      gathered_context: { extracted_variables: { customer_name: "Zébrafish" } },
    });
    addCall(priceCall(""), { initial_context: { direction: "outbound", called_number: NUMBER } });
    addCall({ turns: [{ ...priceCall("").turns[0], caller: dictated }] });
    addCall(priceCall(""), { initial_context: { caller_number: "+14155550199" } });
  };
  await connectShop(workshop, { calls: [], prepare });
  const find = async (search, person) => (await VIEWS.callerSearch(workshop.db, { search }, person)).rows;
  return { ...workshop, find };
}

it("finds a caller by name, and by number however it is written", async () => {
  const { find } = await setUp();
  for (const search of [NUMBER, "(415) 555-0142", "001 415 555 0142", "555.0142"])
    expect((await find(search)).map(({ name }) => name).sort(), search).toEqual(["1", "2", "3"]);
  expect(await find("zebrafish")).toMatchObject([{ name: "1", caller: `Zébrafish · ${NUMBER}` }]);
  expect(await find(NUMBER, OUTSIDER)).toEqual([]);
});

it("exports and deletes a caller's calls together, for their own client's admin alone", async () => {
  const { db, find } = await setUp();
  const ids = (await find(NUMBER)).map(({ id }) => id);
  for (const act of [exportChosenCalls, deleteChosenCalls])
    await expect(act(db, ids, OUTSIDER)).rejects.toThrow("not allowed");
  const { calls } = JSON.parse(await exportChosenCalls(db, ids, OWNER));
  expect(calls).toHaveLength(3);
  expect(calls.find(({ id }) => id === "1")).toMatchObject({
    context: { caller_number: NUMBER },
    turns: expect.arrayContaining([expect.objectContaining({ agent: "A tune-up is $85." })]),
  });

  expect(await deleteChosenCalls(db, ids, OWNER)).toBe(true);
  expect([await tablesHolding(db, "5550142"), await db.call.count()]).toEqual([[], 1]);
  const entries = await db.auditEvent.findMany({
    where: { kind: { in: ["access", "deletion"] } },
    orderBy: { id: "asc" },
  });
  expect(entries.map(({ summary }) => summary)).toEqual(["Exported 3 calls.", "3 calls were deleted."]);
});
