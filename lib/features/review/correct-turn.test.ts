import { expect, it } from "vitest";
import { checkAgain } from "@/lib/features/calls/start-check";
import { deleteChosenCalls } from "@/lib/features/privacy/chosen-calls";
import { promote } from "@/lib/features/release/promote";
import { startRepair } from "@/lib/features/repair/start-repair";
import { CALLS, callsFile, priceCall, shopFiles } from "@/test/fixtures/bike-shop";
import { BOOKING, bookingVerdict, RULE } from "@/test/fixtures/several-findings";
import { everyRow } from "@/test/harness/every-row";
import { saveVerdicts } from "@/test/harness/save-verdicts";
import { OWNER, SECRET, VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { correctTurn } from "./correct-turn";

async function setUp(calls = CALLS) {
  const workshop = await openWorkshop();
  const { db } = workshop;
  const shop = await workshop.addShop({ ...shopFiles(), calls: [callsFile(calls)] });
  async function correct(name, kind, more = {}) {
    const { id } = await db.call.findFirstOrThrow({ where: { name } });
    const turn = (await VIEWS.call(db, { id })).findings.length - 1;
    return correctTurn(db, { callId: id, turn, kind, ...more }, "Owner");
  }
  const inbox = async () => (await VIEWS.inbox(db, { show: "all" })).rows;
  return { ...workshop, ...shop, shop, correct, inbox, agent: () => VIEWS.agent(db, { id: shop.agentId }) };
}

it("regroups a failure as its turns are marked right, through a new check, and back on undo", async () => {
  const { db, agentId, correct, inbox, agent, work } = await setUp([...CALLS, priceCall("second", "Tune-up", 45)]);
  const before = await inbox();
  await correct("wrong", "right");
  expect(await inbox()).toMatchObject([{ callCount: 1, example: { said: "$45" } }]);
  await correct("second", "right");
  await checkAgain(db, agentId);
  await work();
  expect([await inbox(), (await agent()).calls.correct]).toEqual([[], 6]);

  await correct("second", "undo_answer");
  await correct("wrong", "undo_answer");
  expect([await inbox(), await db.correction.count()]).toEqual([before, 0]);
});

it("stops a patch from being promoted while its failure has no turn, or has another true value", async () => {
  const { db, shop, failureId, repair, correct, view } = await setUp();
  const { survivor } = await repair(shop);
  const release = () =>
    promote({ db, secret: SECRET }, { candidateId: survivor.id, seenLive: 1, documentIds: [] }, OWNER);
  await correct("wrong", "right");
  expect((await view()).failure.status).toBe("cleared");
  await expect(release()).rejects.toThrow("No wrong answer is left");
  await expect(startRepair(db, failureId)).rejects.toThrow("No wrong answer is left");
  await correct("wrong", "wrong", { truth: "$90" });
  await expect(release()).rejects.toThrow("A correction");
  await correct("wrong", "wrong", { truth: "85 dollars" });
  await expect(release()).rejects.toThrow("A correction");
});

it("holds patches to the person's true value in place of the document's", async () => {
  const { shop, repair, correct } = await setUp();
  await correct("wrong", "wrong", { truth: "$90" });
  const { survivor, loser } = await repair(shop);
  expect([survivor, loser?.decision.outcome]).toEqual([undefined, "rejected"]);
});

it("moves the blame, and refuses a node or a turn that cannot carry it", async () => {
  const { db, agentId, failureId, correct, inbox, work } = await setUp();
  await expect(correct("wrong", "blame", { node: "review" })).rejects.toThrow("has a prompt");
  await expect(correct("good-0", "blame", { node: "welcome" })).rejects.toThrow("Only a wrong answer");
  const moved = await correct("wrong", "blame", { node: "welcome" });
  await checkAgain(db, agentId);
  await work();
  expect(await inbox()).toMatchObject([{ id: moved, callCount: 1, title: expect.stringMatching(/welcome/i) }]);
  expect(await correct("wrong", "undo_blame")).toBe(failureId);
  expect(await inbox()).toMatchObject([{ id: failureId }]);
});

it("counts agreement only where a judge decided and a person marked the answer", async () => {
  const chat = { id: "chat", turns: [{ caller: "Thanks.", agent: "Goodbye!", node: "prices" }] };
  const { correct, agent } = await setUp([
    ...CALLS,
    chat,
    ...[45, 50].map((price) => priceCall(`at${price}`, "Tune-up", price)),
  ]);
  await correct("wrong", "wrong", { truth: "$85" });
  await correct("at45", "wrong", { truth: "$90" });
  await correct("at50", "blame", { node: "welcome" });
  await correct("good-0", "right");
  await correct("good-1", "right");
  await correct("good-2", "wrong", { truth: "$33" });
  await correct("chat", "right");
  const none = { agreed: 0, reviewed: 0 };
  expect((await agent()).agreement).toEqual({
    values: { fail: { agreed: 1, reviewed: 2 }, pass: { agreed: 2, reviewed: 3 } },
    model: { fail: none, pass: none },
    undecided: 1,
  });
});

async function withBooking() {
  const shop = await setUp([...CALLS, BOOKING]);
  const { db } = shop;
  await db.agent.updateMany({ data: { rules: JSON.stringify([RULE]) } });
  await saveVerdicts(db, { name: "booking" }, bookingVerdict);
  const { id } = await db.call.findFirstOrThrow({ where: { name: "booking" } });
  return { ...shop, callId: id, verdict: async () => (await VIEWS.call(db, { id })).findings.at(-1).verdict };
}

it("files a turn under the fault of conduct that a person names, through a new check", async () => {
  const { db, agentId, correct, inbox, verdict, work } = await withBooking();
  const rule = await correct("booking", "wrong", { failureType: "broke_rule", rule: RULE });
  const own = { failureType: "broke_rule", subject: RULE, truth: null, citation: { source: "rule", text: RULE } };
  expect(await verdict()).toMatchObject({
    ...own,
    wrongSpan: null,
    findings: [
      { ...own, foundBy: "person" },
      { truth: "$85" },
      { toolCall: 0 },
      { level: "doubt" },
      { level: "minor" },
    ],
  });
  expect((await inbox()).find(({ id }) => id === rule)).toMatchObject({
    failureType: "broke_rule",
    example: { rule: RULE },
  });

  const tool = await correct("booking", "wrong", { failureType: "repetition", toolCall: 0 });
  await checkAgain(db, agentId);
  await work();
  expect((await verdict()).findings[0]).toMatchObject({ failureType: "repetition", toolCall: 0, subject: "book_slot" });
  expect((await inbox()).find(({ id }) => id === tool)).toMatchObject({ failureType: "repetition", callCount: 1 });
});

it("takes what a person leaves out from the judge's finding of that kind, and clears all when they say right", async () => {
  const { correct, verdict } = await withBooking();
  const before = await verdict();
  await correct("booking", "wrong", { failureType: "garbled_reply" });
  expect(await verdict()).toMatchObject({
    wrongSpan: { text: "mate" },
    findings: [{ level: "serious", foundBy: "person" }, { truth: "$85" }, { toolCall: 0 }, { level: "doubt" }],
  });
  await correct("booking", "right");
  expect(await verdict()).toMatchObject({ outcome: "pass", findings: [], unchecked: [], subject: null });
  await correct("booking", "undo_answer");
  expect(await verdict()).toEqual(before);
});

it.each([
  [{ failureType: "broke_rule", rule: "Never call Ana back." }, "one of the agent's rules"],
  [{ failureType: "wrong_argument", toolCall: 7 }, "a tool call of this turn"],
  [{ failureType: "gave_up", truth: "$85" }, "has no true value"],
])("refuses the fault %j", async (fault, refusal) => {
  const { correct } = await withBooking();
  await expect(correct("booking", "wrong", fault)).rejects.toThrow(refusal);
});

it("leaves no word of a corrected call with several findings once it is deleted", async () => {
  const { db, callId, correct } = await withBooking();
  await correct("booking", "wrong", { failureType: "garbled_reply" });
  await correct("booking", "wrong", { failureType: "wrong_argument", toolCall: 0 });
  const words = /Friday|Thursday|0134|\bmate\b|tubes/;
  expect(JSON.stringify(await everyRow(db))).toMatch(words);
  await deleteChosenCalls(db, [callId], OWNER);
  expect(JSON.stringify(await everyRow(db))).not.toMatch(words);
});
