import { expect, it } from "vitest";
import { askAgent } from "@/lib/features/ask/ask-agent";
import { reviseAgent, setRules, setupOf } from "@/lib/store/queries/agents";
import { savedScenarios, scenariosOf } from "@/lib/store/queries/scenarios";
import { priceCall } from "@/test/fixtures/bike-shop";
import { fileOf } from "@/test/fixtures/graph-parts";
import { BRAKES, FLAT_REPAIR, ORDER, orderCall, scenariosFile, TUNE_UP } from "@/test/fixtures/shop-scenarios";
import { tablesHolding } from "@/test/harness/every-row";
import { scoresOf, testedShop } from "@/test/harness/tested-shop";
import { VIEWS } from "@/test/harness/views";
import { draftSuite } from "./draft-suite";
import { saveConversation } from "./save-conversation";
import { deleteScenarios, importScenarios, writeScenario } from "./save-scenarios";

const EMPTY = { context: {}, expect: [], forbid: [] };

it("names the place and the cause of a fault in a file, and changes nothing", async () => {
  const { db, agentId } = await testedShop([TUNE_UP]);
  const before = [await savedScenarios(db, agentId), await setupOf(db, agentId)];
  const second = (scenario) => scenariosFile(BRAKES, { ...FLAT_REPAIR, ...scenario });
  for (const [file, complaint] of [
    [fileOf("scenarios.json", "[{"), /^scenarios.json/],
    [second({ caller: "Both." }), /scenario 2 \("Flat repair"\).*either "says" or "caller"/],
    [second({ name: "brakes" }), /scenario 2.*same name/],
    [second({ expect: [{ node: "Billing" }] }), /scenario 2.*no node "Billing".*"Prices"/],
    [second({ forbid: [{ edge: "nowhere" }] }), /scenario 2.*no edge "nowhere"/],
    [second({ expect: [{ variable: "name" }] }), /scenario 2.*no variable "name"/],
    [scenariosFile(ORDER), /scenario 1.*no tool "order_part"/],
  ])
    await expect(importScenarios(db, agentId, file, "remove")).rejects.toThrow(complaint);
  expect([await savedScenarios(db, agentId), await setupOf(db, agentId)]).toEqual(before);
});

it("adds, replaces and deletes in order, and revises the agent only for a change", async () => {
  const { db, agentId, add } = await testedShop([TUNE_UP, BRAKES]);
  const revision = async () => (await setupOf(db, agentId)).revision;
  const first = await revision();
  await add({ says: TUNE_UP.says, name: TUNE_UP.name, expect: [] });
  expect(await revision()).toBe(first);

  const renamed = { ...TUNE_UP, name: "TUNE-UP" };
  expect(await add(FLAT_REPAIR, renamed)).toEqual({ added: 1, replaced: 1, removed: 0 });
  expect(await scenariosOf(db, agentId)).toEqual([renamed, BRAKES, FLAT_REPAIR]);
  await expect(writeScenario(db, { agentId, ...EMPTY, ...BRAKES })).rejects.toThrow("Another scenario is named");
  await deleteScenarios(db, agentId, ["Brakes"]);
  expect(await importScenarios(db, agentId, scenariosFile(FLAT_REPAIR), "remove")).toMatchObject({ removed: 1 });
  expect([await scenariosOf(db, agentId), await revision()]).toEqual([[FLAT_REPAIR], first + 3]);
});

it("stores no card number, wherever in a scenario it stands", async () => {
  const card = "4111 1111 1111 1111";
  const { db, agentId, add } = await testedShop();
  await add(
    { name: `Pays with ${card}`, says: ["My card is 4111 1111", "1111 1111"], context: { card: 4111111111111111 } },
    { ...BRAKES, toolSamples: [{ name: "pay", arguments: { card }, result: [card] }] },
  );
  const asked = [{ question: `Was ${card} taken?` }];
  await writeScenario(db, { agentId, ...EMPTY, name: "Pays", caller: `Pay with ${card}.`, expect: asked });
  expect(await scenariosOf(db, agentId)).toHaveLength(3);
  for (const digits of ["1111 1111", "11111111"]) expect(await tablesHolding(db, digits)).toEqual([]);
});

it("saves a call with what it got done, and an edit keeps its origin and its tools' answers", async () => {
  const calls = [orderCall("bell", "I want to order a bell.", "bell", { ticket: "T-7" })];
  const { db, agentId, play } = await testedShop([], { calls });
  const { id: callId } = await db.call.findFirstOrThrow();
  const path = await saveConversation(db, { callId, name: "Order", form: "says" });
  const [{ id, scenario }] = await savedScenarios(db, agentId);
  expect(path).toContain(id);
  expect(scenario).toMatchObject({ ...ORDER, from: "bell", toolSamples: [{ result: { ticket: "T-7" } }] });
  expect(scoresOf(await play())).toEqual({ Order: "pass 3/3" });

  await writeScenario(db, { agentId, id, ...EMPTY, name: "Bell", caller: "Order a bell." });
  const { from, toolSamples } = scenario;
  expect(await scenariosOf(db, agentId)).toEqual([{ name: "Bell", caller: "Order a bell.", from, toolSamples }]);
});

it("saves a conversation from Ask as a brief, tied to the call that it began with", async () => {
  const { db, agentId, work } = await testedShop([], { calls: [priceCall("first")] });
  const { id: callId } = await db.call.findFirstOrThrow();
  const askId = await askAgent(db, { agentId, callId, line: "How much is a brake bleed?" }, "Owner");
  const save = () => saveConversation(db, { agentId, askId, side: "live", name: "Asked", form: "caller" });
  await expect(save()).rejects.toThrow("nothing to play");
  await work();
  await save();
  expect(await scenariosOf(db, agentId)).toEqual([
    { name: "Asked", from: "first", caller: expect.stringContaining("You: How much is a brake bleed?") },
  ]);
});

it("drafts for every edge, goal and rule at once, and a model rewrites the briefs that nobody has edited", async () => {
  const { db, agentId, tab, work, model } = await testedShop();
  await reviseAgent(db, agentId, { goals: JSON.stringify([{ name: "Priced", met: { node: "prices" } }]) });
  await setRules(db, agentId, ["Never promise a date."]);
  const { names, rewriting } = await VIEWS.scenarioDrafts(db, { agentId });
  expect(names).toEqual(["Welcome → Prices → Goodbye", "Welcome → Parts", "Goal: Priced", "Rules of Welcome"]);

  expect(await draftSuite(db, agentId, true)).toBe(4);
  expect((await tab()).coverage.uncovered).toEqual([]);
  const [{ id, scenario }] = await savedScenarios(db, agentId);
  await writeScenario(db, { agentId, id, ...EMPTY, ...scenario, caller: "My own words." });
  await work();
  expect(model.requests).toHaveLength(rewriting.spend.requests);
  expect((await scenariosOf(db, agentId)).map(({ caller }) => caller)).toEqual([
    "My own words.",
    ...[0, 1, 2].map((draft) => `You are Robin, caller ${draft}.`),
  ]);
  expect(await draftSuite(db, agentId, true)).toBe(0);
});
