import { expect, it } from "vitest";
import { startCheck } from "@/lib/features/calls/start-check";
import { CALLS, callsFile, knowledgeFile, priceCall, shopFiles } from "@/test/fixtures/bike-shop";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop, scratchStore } from "@/test/harness/workshop";
import { addAgent, addCalls } from "./add-files";

const text = (name, content) => ({ name, bytes: Buffer.from(content) });

it.each([
  ["broken JSON", { workflow: text("shop.json", '{"name": ') }, /^shop\.json/],
  ["calls given as the workflow", { workflow: callsFile([CALLS[0]]) }, /^calls\.jsonl/],
  ["no readable call", { calls: [text("calls.jsonl", "{}")] }, /^calls\.jsonl/],
  ["a broken list of tools", { tools: text("tools.json", "[") }, /^tools\.json/],
  ["two documents with one name", { knowledge: [knowledgeFile(), knowledgeFile()] }, /^prices\.md: two documents/],
])("writes nothing for %s", async (_case, files, message) => {
  const { db } = await scratchStore();
  await expect(addAgent(db, { ...shopFiles(), ...files })).rejects.toThrow(message);
  expect([await db.agent.count(), await db.call.count(), await db.job.count()]).toEqual([0, 0, 0]);
});

it("keeps a document's own bytes, and reports a bad call without losing the rest", async () => {
  const { db } = await scratchStore();
  const knowledge = [text("prices.txt", "\uFEFFTune-up: $85\r\n")];
  const lost = { id: "lost", turns: [{ caller: "Hi", agent: "Hello", node: "nowhere" }] };
  const report = await addAgent(db, { ...shopFiles(), knowledge, calls: [callsFile([...CALLS, lost])] });

  expect(report).toMatchObject({
    added: 5,
    skipped: 1,
    problems: [expect.stringMatching(/calls\.jsonl, line 6.*nowhere/)],
  });
  expect(Buffer.from((await db.document.findFirstOrThrow()).bytes)).toEqual(knowledge[0].bytes);
});

it("stores the same call once, and keeps a different call that reuses an id", async () => {
  const { db, addShop, work } = await openWorkshop();
  const { agentId, view } = await addShop();
  const again = callsFile([...CALLS.slice(1), priceCall("wrong", "Tune-up", 45)], "later.jsonl");

  const reports = await Promise.all([addCalls(db, agentId, [again]), addCalls(db, agentId, [again])]);
  await work();

  expect(reports.map(({ added }) => added).sort()).toEqual([0, 1]);
  expect((await VIEWS.agent(db, { id: agentId })).calls).toMatchObject({ total: 6, wrong: 2 });
  expect((await view()).failure.callCount).toBe(2);
});

it("never counts a call that could not be checked as correct", async () => {
  const { db, addShop } = await openWorkshop();
  const say = (id, caller, agent) => ({ id, turns: [{ caller, agent, node: "prices" }] });
  const calls = [
    ...CALLS,
    say("chat", "Thanks.", "Goodbye!"),
    say("claim", "Do you fix scooters?", "We fix scooters."),
  ];
  const { agentId } = await addShop({ ...shopFiles(), calls: [callsFile(calls)] });

  const counts = { total: 7, correct: 4, wrong: 1, nothing_to_check: 1, inconclusive: 1 };
  expect((await VIEWS.agent(db, { id: agentId })).calls).toMatchObject(counts);
});

it("checks and pages more calls than one batch holds", async () => {
  const { db, addShop, shopOf, work } = await openWorkshop();
  const calls = Array.from({ length: 430 }, (_, index) => priceCall(`call-${index}`, "Tune-up", index % 10 ? 85 : 40));
  const { agentId } = await addShop({ ...shopFiles(), calls: [callsFile(calls)] });
  // So many calls wait for a yes to the judge model's estimate.
  await startCheck(db, agentId, true);
  await work();
  const { view } = await shopOf(agentId);

  expect((await view()).failure.callCount).toBe(43);
  const { rows, paging } = await VIEWS.calls(db, { agentId, status: "wrong", page: "99" });
  expect([rows.length, paging]).toEqual([18, { page: 2, pages: 2, total: 43 }]);
});
