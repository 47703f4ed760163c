import { expect, test } from "vitest";
import { VIEWS } from "@/lib/server/features";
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
