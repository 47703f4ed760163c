import { expect, it } from "vitest";
import { fault, withFindings } from "@/lib/engine/check/verdict";
import { addCalls } from "@/lib/features/agents/add-files";
import { startRepair } from "@/lib/features/repair/start-repair";
import { correctTurn } from "@/lib/features/review/correct-turn";
import { markDue } from "@/lib/store/queries/calls";
import { callsFile, priceCall } from "@/test/fixtures/bike-shop";
import { passed, RULE, spanIn } from "@/test/fixtures/several-findings";
import { outdateCalls, saveVerdicts } from "@/test/harness/save-verdicts";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { recheckCalls } from "./recheck-calls";

async function setUp(hasModel = true) {
  const workshop = await openWorkshop();
  const { db, keys, settings } = workshop;
  if (!hasModel) settings.models = {};
  const shop = await workshop.addShop();
  const callOf = (name) => db.call.findFirstOrThrow({ where: { name } });
  return {
    ...workshop,
    ...shop,
    callOf,
    verdictOf: async (name) => (await VIEWS.call(db, { id: (await callOf(name)).id })).findings.at(-1).verdict,
    recheck: () => recheckCalls.run(keys, new AbortController().signal),
  };
}

const failing = (known) => (verdict) =>
  withFindings(verdict, [fault({ level: "serious", reasoning: "It is wrong.", ...known })]);

it("closes false alarms, and keeps corrections and a model's findings, with no request and no job", async () => {
  const { db, model, failureId, callOf, verdictOf, recheck } = await setUp();
  const brokeRule = { failureType: "broke_rule", subject: RULE, foundBy: "model" };
  await saveVerdicts(db, { name: { in: ["good-0", "good-1"] } }, failing({ failureType: "unconfirmed_action" }));
  await saveVerdicts(db, { name: "good-2" }, failing({ failureType: "missing_info" }));
  await saveVerdicts(db, { name: "wrong" }, failing(brokeRule));
  const { id: callId } = await callOf("good-2");
  await correctTurn(db, { callId, turn: (await db.verdict.count({ where: { callId } })) - 1, kind: "wrong" }, "Owner");
  await outdateCalls(db);
  const spent = async () => [model.requests.length, await db.job.count()];
  const before = await spent();
  await expect(startRepair(db, (await VIEWS.inbox(db, {})).rows[0].id)).rejects.toThrow("checked again");

  await recheck();
  expect(await spent()).toEqual(before);
  expect(await verdictOf("good-0")).toMatchObject({ outcome: "pass", findings: [] });
  expect(await verdictOf("good-2")).toMatchObject({ failureType: "missing_info", decidedBy: "person" });
  expect((await verdictOf("wrong")).findings).toMatchObject([{ truth: "$85", foundBy: "values" }, brokeRule]);
  const { rows } = await VIEWS.inbox(db, {});
  expect(rows.map((row) => row.failureType).sort()).toEqual(["missing_info", "ungrounded_fabrication"]);
  await startRepair(db, failureId);
});

it("leaves the last word on a claim with the model or the outside source that vouched for it", async () => {
  const { db, verdictOf, recheck } = await setUp();
  const citation = { source: "knowledge", name: "Kept in Senso", text: "A tune-up is $40 in May.", place: null };
  for (const vouched of [{ decidedBy: "model" }, { citation }]) {
    await saveVerdicts(db, { name: "wrong" }, (verdict) => passed(verdict, vouched));
    await outdateCalls(db);
    await recheck();
    expect(await verdictOf("wrong")).toMatchObject({ outcome: "pass", ...vouched });
  }
});

it("does not take the place of a full check that is owed, and checks a call again only once", async () => {
  const { db, agentId, verdictOf, recheck } = await setUp();
  await markDue(db, agentId);
  await outdateCalls(db);
  await recheck();
  expect(await db.call.count({ where: { due: 1, rechecked: true } })).toBe(5);
  await saveVerdicts(db, { name: "good-0" }, (verdict, { reply }) =>
    passed(verdict, { unchecked: [spanIn(reply, "is")] }),
  );
  await recheck();
  expect((await verdictOf("good-0")).unchecked).toMatchObject([{ text: "is" }]);
});

it.each([
  ["no judge model", false],
  ["a judge model", true],
])("with %s, says whether an old call is now checked like a new one", async (_, hasModel) => {
  const { db, agentId, work, callOf, recheck } = await setUp(hasModel);
  await outdateCalls(db);
  await recheck();
  await addCalls(db, agentId, [callsFile([priceCall("new")])]);
  await work();
  expect((await callOf("new")).standard === (await callOf("good-0")).standard).toBe(!hasModel);
});
