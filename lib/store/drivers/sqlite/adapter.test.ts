import Sqlite from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { VIEWS } from "@/lib/server/features";
import { POSTGRES } from "@/test/harness/databases";
import { scratchStore } from "@/test/harness/workshop";

test("lists and counts over more than a thousand agents", async () => {
  const store = await scratchStore();
  const ids = Array.from({ length: 1_200 }, (_, index) => `agent-${index}`);
  await store.db.agent.createMany({ data: ids.map((id) => ({ id, name: id, tools: "[]" })) });
  await store.db.version.createMany({
    data: ids.map((id) => ({ id, agentId: id, number: 1, definition: "{}", hash: id })),
  });
  const call = { name: "one", hash: "one", simulated: false, opening: "", status: "wrong", startedAt: new Date() };
  await store.db.call.createMany({ data: ids.map((id) => ({ ...call, agentId: id, versionId: id })) });
  const asking = { ...store, person: { id: "owner", name: "Owner", role: "owner", client: null } };

  expect((await VIEWS.agents(asking, {})).paging.total).toBe(1_200);
  expect((await VIEWS.inbox(asking, { show: "needs_review" })).rows).toEqual([]);
  expect((await VIEWS.statistics(asking, {})).rate.total.wrong.value).toBe(1_200);
  const { paging, rows } = await VIEWS.statisticsRows(asking, { list: "calls", page: "2" });
  expect([paging.total, rows.length]).toEqual([1_200, 25]);
});

const agent = (id) => ({ id, name: id, tools: "[]" });

test.skipIf(POSTGRES).each([
  ["a row that is read back", (db) => db.agent.create({ data: agent("refused") })],
  ["a change of many rows", (db) => db.agent.updateMany({ data: { name: "refused" } })],
  ["raw SQL", (db) => db.$executeRaw`DELETE FROM "Lease"`],
  ["a transaction", (db) => db.$transaction((tx) => tx.agent.deleteMany())],
])("saves later writes after another program's lock refused %s", async (_case, write) => {
  const { db, place } = await scratchStore();
  const other = new Sqlite(place);
  onTestFinished(() => void other.close());
  other.exec("BEGIN IMMEDIATE");
  await expect(write(db)).rejects.toThrow();
  expect(await db.agent.count()).toBe(0);
  other.exec("COMMIT");

  await db.agent.createMany({ data: [agent("alone")] });
  await db.$transaction((tx) => tx.agent.createMany({ data: [agent("together")] }));
  expect(other.prepare('SELECT id FROM "Agent" ORDER BY id').pluck().all()).toEqual(["alone", "together"]);
});
