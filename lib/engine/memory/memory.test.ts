import { describe, expect, it } from "vitest";
import { ModelError } from "@/lib/engine/models/errors";
import { say, scriptedModel } from "@/test/fixtures/builders";
import { briefIn, CLINIC, DENTIST, GARAGE, memoryStory, scriptedEmbedder } from "@/test/fixtures/memory-story";
import { hasEmbedder, realEmbedder } from "@/test/harness/real-embedder";
import { listRules } from "./list-rules";

const PROMOTED = { decision: "promoted" };
const [garage, clinic] = [await briefIn(GARAGE), await briefIn(CLINIC)];
const recalledText = async ({ recall }, brief = clinic) => (await recall(brief)).candidate?.patch.text;
const withTraits = (brief, traits) => ({ ...brief, signature: { ...brief.signature, ...traits } });

describe("a promoted fix", () => {
  it("is tried first in another trade, goes through the gate, and saves a generation", async () => {
    const story = memoryStory();
    const first = await story.repair(GARAGE, { temper: "stubborn" });
    await first.decide(PROMOTED);
    const second = await story.repair(CLINIC, { temper: "stubborn" });

    expect([first.generations.length, second.generations.length]).toEqual([2, 1]);
    const [{ candidates, decisions }] = second.generations;
    expect(candidates.map(({ fromMemory }) => fromMemory)).toEqual([true, false, false]);
    expect(new Set(candidates.map(({ patch }) => patch.operator)).size).toBe(3);
    expect(decisions[0].reason).toMatch(/Fixes it in 8 of 8/);
    expect(second.winner.origin).toMatchObject({ agentName: "The garage", repairId: "garage" });
    expect(second.winner.origin.sharedTraits).toContain("had a lookup and skipped it");
    expect(await listRules(story.store)).toMatchObject([
      {
        sentence: expect.stringContaining("For every question about [this topic], your first step is to call [the t"),
        signature: expect.stringMatching(/^A node that answers questions said something/),
        origin: { agentId: "garage" },
        record: { tried: 2, survived: 2, promoted: 1, rolledBack: 0 },
        travelledTo: [{ agentId: "clinic", record: { survived: 1, promoted: 0 } }],
      },
    ]);
  });

  it("is rejected by the gate where it does not work, and the repair goes on", async () => {
    const story = memoryStory();
    await (await story.repair(GARAGE)).decide(PROMOTED);
    const { generations, winner } = await story.repair(CLINIC, { temper: "stubborn" });
    expect([generations[0].candidates[0].fromMemory, generations[0].decisions[0].outcome]).toEqual([true, "rejected"]);
    expect(winner.fromMemory).toBe(false);
  });

  it("stays promoted when its repair is replayed again", async () => {
    const story = memoryStory();
    const { decide, generations } = await story.repair(GARAGE);
    await decide(PROMOTED);
    await story.repair(GARAGE, { written: [generations[0].candidates] });
    const rows = await story.store.findFixes({});
    expect(rows.map(({ decision }) => decision)).toEqual(["promoted", "none", "none"]);
    expect(rows[0].id).toMatch(/^[\da-f]{8}-[\da-f]{4}-5/);
  });

  it("is not recalled by the repair that wrote it", async () => {
    const story = memoryStory();
    await story.repair(GARAGE);
    expect((await story.repair(GARAGE)).winner.fromMemory).toBe(false);
  });

  it("becomes another rule when a person edits it", async () => {
    const story = memoryStory();
    await (await story.repair(GARAGE)).decide(PROMOTED);
    const { candidate } = await story.recall(clinic);
    const patch = { ...candidate.patch, text: "Always call retrieve_from_knowledge_base before you quote a fee." };
    await story.repair(DENTIST, { written: [[{ ...candidate, patch }]] });
    expect((await listRules(story.store))[1].sentence).toContain("Always call [the tool] before you quote [such a");
  });

  it.skipIf(!hasEmbedder)("reaches a node of another role through the real model", async () => {
    const story = memoryStory({ embedder: realEmbedder });
    await story.keep(garage, "Never guess.", "survived", PROMOTED);
    const { candidate, notice } = await story.recall(withTraits(clinic, { role: "confirmation" }));
    expect([candidate.patch.text, candidate.origin.sharedTraits.length, notice]).toEqual([
      "Never guess.",
      3,
      undefined,
    ]);
  });
});

describe("recall", () => {
  it("ranks by record, and follows a point as it moves", async () => {
    const story = memoryStory();
    await story.keep(garage, "Check first.", "survived");
    const decide = await story.keep(garage, "Never guess.", "survived", PROMOTED);
    expect(await recalledText(story)).toBe("Never guess.");
    await decide({ decision: "rolled_back" });
    expect(await recalledText(story)).toBe("Check first.");
    expect(await story.store.findFixes({})).toHaveLength(2);
  });

  it("prefers the same traits to a longer record elsewhere, and never leaves the family", async () => {
    const story = memoryStory();
    await story.keep(withTraits(garage, { failureType: "missing_info" }), "Always reply.", "survived", PROMOTED);
    expect(await recalledText(story)).toBeUndefined();
    for (let time = 0; time < 9; time++) {
      await story.keep(withTraits(garage, { lookupInvoked: true }), "Read it again.", "survived", PROMOTED);
    }
    expect(await recalledText(story)).toBe("Read it again.");
    await story.keep(garage, "Check first.", "survived");
    expect(await recalledText(story)).toBe("Check first.");
  });

  it("holds neither an inconclusive replay nor an unchosen survivor against a rule", async () => {
    const story = memoryStory();
    await story.keep(garage, "Check first.", "survived", PROMOTED);
    await story.keep(garage, "Never guess.", "survived", PROMOTED);
    await story.keep(garage, "Never guess.", "survived");
    for (let time = 0; time < 9; time++) await story.keep(garage, "Never guess.", "inconclusive");
    expect(await story.recall(clinic)).toMatchObject({ candidate: { patch: { text: "Never guess." } }, lessons: [] });
    expect((await listRules(story.store))[0].record).toMatchObject({ tried: 2, failedReplay: 0 });
  });

  it("offers no rule that never worked, that a person rejected, or that lint refuses", async () => {
    const story = memoryStory();
    await story.keep(garage, "Check first.", "rejected");
    await story.keep(garage, "Check again.", "inconclusive");
    await story.keep(garage, "Never guess.", "survived", { decision: "rejected", reason: "Too broad" });
    await story.keep(garage, "Check it. ".repeat(80), "survived", PROMOTED);
    expect(await recalledText(story)).toBeUndefined();
  });

  it("skips a retired rule, even where another would borrow its words", async () => {
    const story = memoryStory();
    const { winner, decide } = await story.repair(GARAGE);
    await decide(PROMOTED);
    const [{ ruleId }] = await listRules(story.store);
    await story.store.setRetired(ruleId, true);
    expect(await recalledText(story)).toBeUndefined();
    await story.keep(garage, { ...winner.patch, text: "Look up the brake pads." }, "survived", PROMOTED);
    expect(await recalledText(story)).toMatch(/^For every question/);
    expect((await listRules(story.store)).map(({ retired }) => retired)).toEqual([false, true]);
  });
});

it("tells the proposer what failed for this shape, and why people rejected it", async () => {
  const story = memoryStory();
  await story.keep(garage, "Check first.", "rejected");
  await story.keep(garage, "Never answer.", "survived", { decision: "rejected", reason: "Too broad" });
  const proposer = scriptedModel(() => say('{"text": "Call retrieve_from_knowledge_base first."}'));
  await story.repair(CLINIC, { proposer });
  expect(JSON.parse(proposer.requests[0].messages[1].content).failedBeforeForThisShape).toMatchObject([
    { fix: expect.stringContaining("Never answer."), rejectedAs: { "Too broad": 1 } },
    { fix: expect.stringContaining("Check first."), failedReplay: 1 },
  ]);
});

it("repairs without the embedding model, says so, and loses nothing", async () => {
  const outage = new ModelError("outage", "The model is not available.");
  const offline = memoryStory({ embedder: { embed: () => Promise.reject(outage) } });
  await (await offline.repair(GARAGE)).decide(PROMOTED);
  const { outcome, winner, proposed } = await offline.repair(DENTIST);
  expect([outcome, winner.fromMemory, proposed.memoryNotice.kind]).toEqual(["fix_found", false, "unavailable"]);
  expect(await offline.memory.catchUp()).toMatchObject({ message: expect.stringContaining(outage.message) });

  const online = memoryStory({ store: offline.store, embedder: scriptedEmbedder() });
  expect((await online.recall(clinic)).candidate.origin.agentId).toBe("garage");
  expect(await offline.store.findFixes({ indexedIn: "embedded" })).toHaveLength(6);
});
