import { expect, it } from "vitest";
import { askAgent } from "@/lib/features/ask/ask-agent";
import { startRepair } from "@/lib/features/repair/start-repair";
import { fileTry } from "@/lib/features/tests/file-try";
import { saveConversation } from "@/lib/features/tests/save-conversation";
import { deleteScenarios } from "@/lib/features/tests/save-scenarios";
import { scenariosOf } from "@/lib/store/queries/scenarios";
import { FLAT_REPAIR, ORDER, orderCall } from "@/test/fixtures/shop-scenarios";
import { tablesHolding } from "@/test/harness/every-row";
import { scoresOf, testedShop } from "@/test/harness/tested-shop";
import { OWNER } from "@/test/harness/views";
import { deleteChosenCalls } from "./chosen-calls";
import { finishErasures } from "./finish-erasures";
import { deleteExpiredCalls, setRetention } from "./retention";

const LINE = "This is Zebulon. How much is a tune-up?";
const CALL = { id: "zeb", turns: [{ caller: LINE, agent: "A tune-up is $85.", node: "prices" }] };

const idOf = async (db, name) => (await db.call.findFirstOrThrow({ where: { name } })).id;

/** The call is saved as a scenario, which fails, and whose try is kept and saved as a scenario in turn. */
async function spreadShop() {
  const shop = await testedShop([FLAT_REPAIR], { calls: [CALL] });
  const { db, agentId, play } = shop;
  await saveConversation(db, { callId: await idOf(db, "zeb"), name: "Zebulon asks", form: "says" });
  const { run, results } = await play();
  const failureId = await fileTry(db, { agentId, resultId: results[0].id, number: 1 });
  const kept = await db.call.findFirstOrThrow({ where: { simulated: true } });
  await saveConversation(db, { callId: kept.id, name: "Again", form: "says" });
  expect(await tablesHolding(db, "zebulon")).toEqual(expect.arrayContaining(["Scenario", "TestResult", "TestTry"]));
  return { ...shop, run, failureId };
}

it("deletes all that scenarios took from a call, however far it went", async () => {
  const { db, agentId, runView, run, failureId, work } = await spreadShop();
  await startRepair(db, failureId);
  await work();
  expect(await tablesHolding(db, "zebulon")).toEqual(expect.arrayContaining(["Generation", "Replay"]));
  expect(await deleteChosenCalls(db, [await idOf(db, "zeb")], OWNER)).toBe(true);
  expect(await tablesHolding(db, "zebulon")).toEqual([]);
  expect(await scenariosOf(db, agentId)).toEqual([FLAT_REPAIR]);
  expect(scoresOf(await runView(run.id))).toEqual({ "Flat repair": "pass 3/3" });
});

it("does so when the call expires, although its scenario was deleted before", async () => {
  const { db, agentId } = await spreadShop();
  await deleteScenarios(db, agentId, ["Zebulon asks"]);
  await db.call.updateMany({ where: { name: "zeb" }, data: { startedAt: new Date("2020-01-01") } });
  await setRetention(db, 30, "Owner");
  await deleteExpiredCalls(db, new AbortController().signal);
  await finishErasures(db);
  expect(await tablesHolding(db, "zebulon")).toEqual([]);
});

it("deletes a scenario from a conversation in Ask that began with the call, before a waiting run plays it", async () => {
  const { db, agentId, work, start, runView } = await testedShop([FLAT_REPAIR], { calls: [CALL] });
  const callId = await idOf(db, "zeb");
  const askId = await askAgent(db, { agentId, callId, line: LINE }, "Owner");
  await work();
  await saveConversation(db, { agentId, askId, side: "live", name: "Asked", form: "says" });
  const run = await start();
  await deleteChosenCalls(db, [callId], OWNER);
  await work();
  expect(await tablesHolding(db, "zebulon")).toEqual([]);
  expect(scoresOf(await runView(run))).toEqual({ "Flat repair": "pass 3/3" });
});

it("deletes the tries that borrowed one of the call's tool results, and counts them no more", async () => {
  const calls = [orderCall("zeb", "I want to order a bell.", "bell", { customer: "Zebulon" })];
  const { db, play, runView } = await testedShop([ORDER, FLAT_REPAIR], { calls });
  const { run } = await play();
  expect(await tablesHolding(db, "zebulon")).toContain("TestTry");
  await deleteChosenCalls(db, [await idOf(db, "zeb")], OWNER);
  expect(await tablesHolding(db, "zebulon")).toEqual([]);
  expect(scoresOf(await runView(run.id))).toEqual({ Order: "inconclusive 0/3", "Flat repair": "pass 3/3" });
});
