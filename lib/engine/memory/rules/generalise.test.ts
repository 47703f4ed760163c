import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { businessOf } from "@/bench/memory/business";
import { FAULTS } from "@/bench/memory/scripted-agent";
import { FAILURE_TYPES } from "@/lib/engine/check/verdict";
import { briefOf } from "@/lib/engine/evolve/repair-failure";
import { plainDrafts } from "@/lib/engine/propose/plain-drafts";
import { propose } from "@/lib/engine/propose/propose";
import { OPERATORS, wordsOf } from "@/lib/engine/workflow/patch";
import { edited, say, scriptedModel } from "@/test/fixtures/builders";
import { briefIn, CLINIC, GARAGE, memoryStory } from "@/test/fixtures/memory-story";
import { draftsFrom, ruleFrom } from "./generalise";

const LOOKUP = "retrieve_from_knowledge_base";
const [garage, clinic] = [await briefIn(GARAGE), await briefIn(CLINIC)];
const appended = (text, brief = garage) =>
  ruleFrom({ operator: "append_constraint", node: brief.cause.node, text }, brief);
const carried = (patch, from, to) => draftsFrom(ruleFrom(patch, from), to)[0]?.patch;

describe("a plain patch", () => {
  it.each(FAULTS)("becomes the other agent's own, where the agent %s", async (fault) => {
    const [from, to] = [await briefIn(GARAGE, fault), await briefIn(CLINIC, fault)];
    for (const operator of OPERATORS) {
      const own = plainDrafts(operator, to).map(({ patch }) => patch);
      for (const [at, { patch }] of plainDrafts(operator, from).entries()) {
        expect(draftsFrom(ruleFrom(patch, from), to).map((draft) => draft.patch)).toContainEqual(own[at]);
      }
    }
  });

  it.each(FAILURE_TYPES)("keeps its wording for %s", (failureType) => {
    const rule = failureType === "broke_rule" ? "Never discuss tyres." : null;
    const brief = { ...garage, rule, signature: { ...garage.signature, failureType } };
    for (const { patch } of OPERATORS.flatMap((operator) => plainDrafts(operator, brief))) {
      expect(ruleFrom(patch, brief).wording, wordsOf(patch)).toMatch(/^(?!.*(tyres|price))/);
    }
  });

  it("that corrects a stale value is a rule with no text", async () => {
    const [from, to] = await Promise.all([GARAGE, CLINIC].map((trade) => briefIn(trade, "reads out a stale price")));
    const [{ patch }] = plainDrafts("rewrite_instruction", from);
    expect(ruleFrom(patch, from)).toEqual({ operator: "rewrite_instruction", place: "stale_value", wording: null });
    expect(carried(patch, from, to).after).toBe("The specialist copay is $50.");
  });

  it("attaches only the documents of the agent that recalls it", async () => {
    const [from, to] = await Promise.all([GARAGE, CLINIC].map((trade) => briefIn(trade, "has no lookup")));
    const [{ patch }] = plainDrafts("add_tool_requirement", from);
    expect([patch.documents, carried(patch, from, to).documents]).toEqual([["garage list"], ["clinic list"]]);
    const bare = { ...to, agent: { ...to.agent, workflow: edited(to.agent.workflow, "desk", { document_uuids: [] }) } };
    expect(carried(patch, from, bare)).toMatchObject({ documents: [], awaitsUpload: ["prices.md"] });
  });
});

describe("a model's or a person's words", () => {
  it.each([
    [`Don’t guess a price: call \`${LOOKUP}\` first.`, "Don't guess {thing}: call {function} first."],
    ["NEVER invent prices or fees.", "NEVER invent {topic}."],
    ["Never guess. Brakes are the exception.", null],
    ["Do not quote without the manager.", null],
    ["Ask Will first.", null],
    ["Call done when you finish.", null],
    ["Say it 2 times.", null],
    ["Tell {{name}} first.", null],
    ["Never state {thing}.", null],
    ["Не угадывай. Check first.", null],
  ])("%s is kept as %s", (text, wording) => {
    expect(appended(text).wording).toBe(wording);
  });

  it("keep a negation that is also the name of a route", async () => {
    const routed = await briefIn(GARAGE, "takes the wrong route");
    const workflow = edited(routed.agent.workflow, "welcome-answers", { label: "No" });
    const brief = { ...routed, agent: { ...routed.agent, workflow } };
    expect(appended("Give no answer, and call no.", brief).wording).toBe("Give no answer, and call {route}.");
  });

  it("never carry off the node's own sentence, however general it is", () => {
    const before = "Find out what the caller needs.";
    const rewrite = (after) => ruleFrom({ operator: "rewrite_instruction", node: "answers", before, after }, garage);
    expect(rewrite("Find out what the caller needs, and never guess.").wording).toBeNull();
    expect(rewrite(`${before} Never guess.`)).toMatchObject({ place: "after_instruction", wording: "Never guess." });
  });

  it("are filled in with the other agent's subject", () => {
    const hours = { ...clinic, thing: "a time", topic: "times or opening hours" };
    const [{ patch }] = draftsFrom(appended("Never guess a fee when asked about prices."), hours);
    expect(patch.text).toBe("Never guess a time when asked about times or opening hours.");
  });

  it("give way to the operator's own when they cannot be made general", () => {
    const [{ patch }] = draftsFrom(appended("Never guess what brakes cost."), clinic);
    expect(patch).toEqual(plainDrafts("append_constraint", clinic)[0].patch);
  });
});

it("lets no word of a call, a document or a node reach the embedded text or a stored rule", async () => {
  const realWords = fc.constantFrom("brake", "copay", "insulin", "smith", "refund", "mortgage", "tuesday", "müller");
  const word = fc.oneof(realWords, fc.stringMatching(/^zq[a-z]{3,6}$/));
  const general = fc.constantFrom("never", "guess", "check", "first", "not", "the", "a price", `call ${LOOKUP}`);
  const pieces = fc.array(fc.oneof({ arbitrary: general, weight: 6 }, fc.nat(4)), { minLength: 1, maxLength: 8 });
  const kept = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(word, { minLength: 5, maxLength: 5 }),
      fc.constantFrom(...FAULTS),
      pieces,
      async (words, fault, parts) => {
        const [name, item, desk, sentence, heading] = words;
        const trade = {
          name,
          answers: `Prices ${sentence}`,
          desk,
          prices: [[`${item} pack`, 47], ...GARAGE.prices.slice(1)],
        };
        const found = briefOf((await businessOf(trade, fault, "obedient")).input);
        const topic = `${found.topic} ${heading}`;
        const brief = { ...found, topic, occasion: `the caller asks about ${topic}` };
        const text = `Always ${parts.map((part) => words[part] ?? part).join(" ")}.`;
        const writer = scriptedModel(() => say(JSON.stringify({ edits: [{ node: brief.cause.node, text }] })));
        const story = memoryStory();
        for (const { patch } of [...(await propose(brief, writer)), ...(await propose(brief, null))]) {
          await story.keep(brief, patch, "survived");
        }
        await story.memory.catchUp();
        const rules = (await story.store.findFixes({})).map(({ rule }) => rule);
        for (const rule of rules) kept.add(JSON.parse(rule).wording?.slice(0, 6) ?? null);
        const exposed = [...rules, ...story.embedder.texts].join(" ").toLowerCase();
        expect(story.embedder.texts).toHaveLength(1);
        expect([...words, "47", "$"].filter((each) => exposed.includes(each))).toEqual([]);
      },
    ),
    { seed: 6, numRuns: 60 },
  );
  expect([...kept]).toEqual(expect.arrayContaining(["Always", null]));
}, 30_000);
