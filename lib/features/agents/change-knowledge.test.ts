import { describe, expect, it, onTestFinished, vi } from "vitest";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { createJudge } from "@/lib/engine/check/create-judge";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { checkAgain } from "@/lib/features/calls/start-check";
import { promote } from "@/lib/features/release/promote";
import { asOfToday } from "@/lib/features/repair/as-of-today";
import { startRepair } from "@/lib/features/repair/start-repair";
import { correctTurn } from "@/lib/features/review/correct-turn";
import { setRules } from "@/lib/store/queries/agents";
import { findCheckedCalls } from "@/lib/store/queries/calls";
import { saveCalls } from "@/lib/store/queries/save-calls";
import { liveVersion } from "@/lib/store/queries/versions";
import {
  CALLS,
  callsFile,
  knowledgeFile,
  priceCall,
  shopFiles,
  shopScript,
  workflowFile,
} from "@/test/fixtures/bike-shop";
import { fileOf } from "@/test/fixtures/builders";
import { OWNER, SECRET, VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { addAgent, addCalls } from "./add-files";
import { confirmPromptFacts, removeDocument, replaceDocument, saveDocuments } from "./change-knowledge";
import { editVersion, withdrawVersion } from "./document-dates";
import { knowledgeView } from "./knowledge-view";

const withPrices = (edit, name = "prices.md") => fileOf(name, edit(new TextDecoder().decode(knowledgeFile().bytes)));
const tuneUpAt = (price, name) => withPrices((text) => text.replace("$85", `$${price}`), name);
const dated = (id, year, price) => ({ ...priceCall(id, "Tune-up", price), startedAt: `${year}-06-01T10:00:00Z` });
const CHANGE = new Date("2021-01-01");

async function setUp(calls, files = {}) {
  const workshop = await openWorkshop();
  const { db, work } = workshop;
  const { agentId } = await addAgent(db, { ...shopFiles(), calls: [], ...files });
  const read = await readCalls([callsFile(calls)], (await liveVersion(db, agentId)).workflow, []);
  await saveCalls(
    db,
    agentId,
    read.calls.map((call, index) => ({ ...call, startedAt: calls[index].startedAt })),
  );
  await checkAgain(db, agentId);
  async function statuses() {
    await work();
    return Object.fromEntries((await db.call.findMany()).map(({ name, status }) => [name, status]));
  }
  await work();
  return { ...workshop, agentId, statuses, page: (params) => knowledgeView(db, { id: agentId, page: 1, ...params }) };
}

describe("a call is checked against the documents of its day", () => {
  it("keeps an old price right after a change, and lets a correction replace only the version that it corrects", async () => {
    const { db, agentId, statuses } = await setUp([
      dated("old", 2020, 85),
      dated("stale", 2022, 85),
      dated("new", 2022, 95),
    ]);
    expect(await saveDocuments(db, agentId, [tuneUpAt(59)], CHANGE)).toEqual({ changed: 1, rechecks: 2 });
    expect(await statuses()).toEqual({ old: "correct", stale: "wrong", new: "wrong" });
    await saveDocuments(db, agentId, [tuneUpAt(95)], null);
    expect(await statuses()).toEqual({ old: "correct", stale: "wrong", new: "correct" });

    await checkAgain(db, agentId);
    expect(await statuses()).toEqual({ old: "correct", stale: "wrong", new: "correct" });
    const cited = async (id) => (await VIEWS.call(db, { id })).notes.at(-1).cited;
    expect([await cited(1), await cited(2)]).toEqual([
      { number: 1, current: false },
      { number: 3, current: true },
    ]);
    const { rows } = await VIEWS.inbox(db, {});
    expect(rows).toMatchObject([{ callCount: 1, example: { said: "$85", truth: "$95" } }]);
  });

  it("applies a first document to earlier calls unless its facts are new, and a removal likewise", async () => {
    const { db, agentId, statuses } = await setUp([dated("old", 2020, 40), dated("new", 2022, 40)], { knowledge: [] });
    await saveDocuments(db, agentId, [knowledgeFile("later.md")], CHANGE);
    expect(await statuses()).toEqual({ old: "inconclusive", new: "wrong" });
    await removeDocument(db, agentId, "later.md", null);
    expect(await statuses()).toEqual({ old: "inconclusive", new: "inconclusive" });
    await saveDocuments(db, agentId, [knowledgeFile()], null);
    await removeDocument(db, agentId, "prices.md", CHANGE);
    expect(await statuses()).toEqual({ old: "wrong", new: "inconclusive" });
  });

  it("does not call an undated answer wrong when it was right before a change", async () => {
    const { db, agentId, statuses } = await setUp([priceCall("before")]);
    await replaceDocument(db, agentId, "prices.md", tuneUpAt(95, "rates.md"), new Date());
    await addCalls(db, agentId, [callsFile([85, 95, 40].map((price) => priceCall(`at${price}`, "Tune-up", price)))]);
    expect(await statuses()).toEqual({ before: "correct", at85: "inconclusive", at95: "correct", at40: "wrong" });
  });

  it("changes nothing for an unreadable file or the same content", async () => {
    const { db, agentId } = await setUp(CALLS);
    await expect(saveDocuments(db, agentId, [tuneUpAt(95), fileOf("bad.json", "{")], null)).rejects.toThrow("bad.json");
    expect(await saveDocuments(db, agentId, [knowledgeFile()], new Date())).toEqual({ changed: 0, rechecks: 0 });
    expect(await db.document.count()).toBe(1);
  });
});

describe("a version's reason and date", () => {
  it("are put right by the same file, or by an edit", async () => {
    const { db, agentId, statuses, page } = await setUp([dated("old", 2020, 85), dated("new", 2022, 95)]);
    await saveDocuments(db, agentId, [tuneUpAt(95)], null);
    expect(await statuses()).toEqual({ old: "wrong", new: "correct" });
    await saveDocuments(db, agentId, [tuneUpAt(95)], CHANGE);
    expect(await statuses()).toEqual({ old: "correct", new: "correct" });

    const { history } = (await page()).documents[0];
    expect(history).toMatchObject([{ number: 2, isCorrection: false }, { number: 1 }]);
    const version = { agentId, documentId: history[0].id };
    await editVersion(db, version, new Date("2023-01-01"), "Owner");
    expect(await statuses()).toEqual({ old: "correct", new: "wrong" });
    await editVersion(db, version, null, "Owner");
    expect(await statuses()).toEqual({ old: "wrong", new: "correct" });
    await expect(withdrawVersion(db, version)).rejects.toThrow("has begun to apply");
  });

  it("move as one for a file that replaced another name", async () => {
    const { db, agentId, statuses, page } = await setUp([dated("old", 2020, 85), dated("new", 2022, 95)]);
    await replaceDocument(db, agentId, "prices.md", tuneUpAt(95, "rates.md"), null);
    const [added] = (await page()).documents.find(({ name }) => name === "rates.md").history;
    expect(added).toMatchObject({ isFirst: false, isCorrection: true });
    await editVersion(db, { agentId, documentId: added.id }, CHANGE, "Owner");
    expect(await statuses()).toEqual({ old: "correct", new: "correct" });
    await editVersion(db, { agentId, documentId: added.id }, new Date("2999-01-01"), "Owner");
    await withdrawVersion(db, { agentId, documentId: added.id });
    expect((await page()).documents).toMatchObject([{ name: "prices.md", history: [{ number: 1 }] }]);
  });

  it("may lie in the future, and then outlast a correction of today's version", async () => {
    const { db, agentId, page } = await setUp(CALLS);
    const tuneUp = async () => (await page({ search: "tune" })).facts[0].value;
    const [tomorrow, later] = [1, 2].map((days) => new Date(Date.now() + days * 86_400_000));
    await saveDocuments(db, agentId, [tuneUpAt(95)], tomorrow);
    await saveDocuments(db, agentId, [tuneUpAt(120)], later);
    await withdrawVersion(db, { agentId, documentId: (await page()).documents[0].history[0].id });
    await saveDocuments(db, agentId, [tuneUpAt(86)], null);
    expect(await tuneUp()).toBe("$86");
    vi.setSystemTime(Number(later) + 1);
    onTestFinished(() => vi.useRealTimers());
    expect(await tuneUp()).toBe("$95");
  });
});

describe("a repair after the facts changed", () => {
  const RAISED = (text) => text.replace("$85", "$95").replace("$18", "$20");

  async function repairWith(answer) {
    let edit = (text) => text;
    const { db, addShop, repair } = await openWorkshop((request) => {
      const reply = shopScript(request);
      return reply.content ? { content: edit(reply.content) } : reply;
    });
    const shop = await addShop();
    await saveDocuments(db, shop.agentId, [withPrices(RAISED)], new Date());
    edit = answer;
    return (await repair(shop)).survivor;
  }

  it("passes a patch that gives today's prices", async () => {
    expect((await repairWith(RAISED))?.promotionBlocker).toBeNull();
  });

  it("does not turn a person's \"should not have answered\" into today's price", async () => {
    const { db, addShop } = await openWorkshop();
    const { agentId } = await addShop();
    await correctTurn(db, { callId: 1, turn: 0, kind: "wrong", truth: "" }, "Owner");
    const bench = async (file) => {
      const knowledge = await readKnowledge([file]);
      return { agent: { knowledge }, byValues: createJudge(knowledge, null) };
    };
    const [checked] = await findCheckedCalls(db, { agentId, id: 1 });
    const { findings } = await asOfToday(checked, await bench(knowledgeFile()), await bench(tuneUpAt(95)));
    expect(findings[0].verdict).toMatchObject({ outcome: "fail", decidedBy: "person", truth: null });
  });

  it("passes none that gives the old ones", async () => {
    expect(await repairWith((text) => text)).toBeUndefined();
  });

  it("stops an earlier patch from being promoted, and finds nothing to repair once the wrong price is the true one", async () => {
    const { db, repairedShop, work } = await openWorkshop();
    const { agentId, failureId, survivor, view } = await repairedShop();
    await saveDocuments(db, agentId, [tuneUpAt(40)], new Date());
    await expect(
      promote({ db, secret: SECRET }, { candidateId: survivor.id, seenLive: 1, documentIds: [] }, OWNER),
    ).rejects.toThrow("changed after");
    await startRepair(db, failureId);
    await work();
    expect((await view()).repair.job.message).toContain("nothing to repair");
  });
});

it("searches the facts, and points out two documents that disagree", async () => {
  const { page } = await setUp(CALLS, { knowledge: [knowledgeFile(), tuneUpAt(95, "flyer.md")] });
  const { facts, disagreements } = await page({ search: "TUNE 95" });
  expect(facts).toMatchObject([{ value: "$95", place: "line 3" }]);
  expect(disagreements.shown).toMatchObject([[{ value: "$95" }, { value: "$85" }]]);
});

it("checks against the prompt's facts that were ticked, and no others", async () => {
  const workflow = workflowFile({ prompt: "Prices:\n\n- Tune-up: $85\n- Flat repair: $18" });
  const calls = [priceCall("tune", "Tune-up", 40), priceCall("flat", "Flat repair", 25)];
  const { db, agentId, statuses, page } = await setUp(calls, { workflow, knowledge: [] });
  await confirmPromptFacts(db, agentId, ["Tune-up: $85"]);
  expect((await page()).promptFacts.map(({ text }) => text)).toEqual(["Flat repair: $18"]);
  await confirmPromptFacts(db, agentId, ["Flat repair: $18"]);
  expect(await statuses()).toEqual({ tune: "wrong", flat: "wrong" });
  expect((await page()).facts.map(({ value }) => value)).toEqual(["$85", "$18"]);
});

it("gives the judge model the agent's rules and edges", async () => {
  const { db, agentId, model, work } = await setUp(CALLS);
  await setRules(db, agentId, ["Never quote a price."]);
  await checkAgain(db, agentId);
  await work();
  expect(JSON.stringify(model.requests)).toContain("Never quote a price.");
  expect(JSON.stringify(model.requests)).toContain("The caller needs nothing else.");
});
