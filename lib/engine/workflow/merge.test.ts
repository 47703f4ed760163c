import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { edge, node } from "@/test/fixtures/builders";
import { mergeWorkflows, placesLacking } from "./merge";

const sentences = (id) => [1, 2, 3, 4].map((n) => `Step ${n} of ${id} is plain.`).join(" ");
const BASE = {
  nodes: [
    node("start", "startCall", sentences("start"), { greeting: "Hello. Welcome." }),
    node("a", "agentNode", sentences("a"), { document_uuids: ["old"], extraction_prompt: "Note the day." }),
    node("b", "agentNode", sentences("b")),
    node("c", "agentNode", sentences("c")),
    node("end", "endCall", "Bye."),
  ],
  edges: [
    edge("start", "a", "A", "They want a. Or more."),
    edge("start", "b", "B", "They want b."),
    edge("start", "c", "C", "They want c."),
    edge("a", "end", "Done", "They are done."),
  ],
};

const change = (list, isIt, field, how) => (workflow) => ({
  ...workflow,
  [list]: workflow[list].map((item) =>
    isIt(item) ? { ...item, data: { ...item.data, [field]: how(item.data[field]) } } : item,
  ),
});
const onNode = (id, field, how) => change("nodes", (item) => item.id === id, field, how);
const onEdge = (target, how) => change("edges", (item) => item.target === target, "condition", how);
const swap = (from, to) => (text) => text.replace(from, to);
const addEdge = (added) => (workflow) => ({ ...workflow, edges: [...workflow.edges, added] });
const remove =
  (id) =>
  ({ nodes, edges }) => ({
    nodes: nodes.filter((item) => item.id !== id),
    edges: edges.filter(({ source, target }) => source !== id && target !== id),
  });
const addNode = (workflow) =>
  addEdge(edge("b", "new", "New", "It is new."))({
    ...workflow,
    nodes: [...workflow.nodes, node("new", "agentNode", "Be new.")],
  });

/** No two of these touch the same sentence, id, node or edge. */
const EDITS = [
  onNode("a", "prompt", swap("Step 1 of a is plain.", "Step 1 of a is $& fancy.")),
  onNode("a", "prompt", swap("2 of a is plain", "2 of a costs $85")),
  onNode("a", "prompt", swap("Step 4 of a", "The last step")),
  onNode("a", "prompt", (text) => `${text}\n\nNever guess. Say so.`),
  onNode("b", "prompt", swap("Step 1 of b is plain. ", "")),
  onNode("b", "prompt", swap("3 of b is plain.", "3 of b is plain. Then wait.")),
  onNode("start", "greeting", swap("Hello.", "Good day.")),
  onNode("start", "greeting", swap("Welcome.", "How can I help?")),
  onNode("a", "extraction_prompt", (text) => `${text} Use digits.`),
  onNode("a", "document_uuids", (ids) => [...ids, "more"]),
  onNode("a", "document_uuids", (ids) => ids.filter((id) => id !== "old")),
  onNode("b", "tool_uuids", () => ["tool"]),
  onNode("b", "allow_interrupt", () => true),
  onEdge("a", swap("want a", "ask for a")),
  onEdge("a", swap("Or more", "Or less")),
  addEdge(edge("a", "b", "Over", "They want b after all.")),
  addNode,
  remove("c"),
];

const applied = (edits, workflow = BASE) => edits.reduce((each, edit) => edit(each), workflow);
const inOrder = onNode("a", "document_uuids", (ids) => ids.toSorted());
const sorted = (workflow) =>
  workflow && { ...inOrder(workflow), edges: workflow.edges.toSorted((a, b) => a.id.localeCompare(b.id)) };
const twoSides = fc
  .array(fc.constantFrom("ours", "theirs", "neither"), { minLength: EDITS.length, maxLength: EDITS.length })
  .map((sides) => ["ours", "theirs"].map((side) => EDITS.filter((_, at) => sides[at] === side)));
const SEEDED = { seed: 20, numRuns: 400 };

describe("separate edits", () => {
  it("all come through, and applying them again changes nothing", () => {
    fc.assert(
      fc.property(twoSides, ([ours, theirs]) => {
        const { merged } = mergeWorkflows(BASE, applied(ours), applied(theirs));
        expect(sorted(merged)).toEqual(sorted(applied(ours, applied(theirs))));
        expect(placesLacking(BASE, applied(ours), merged)).toEqual([]);
        expect(placesLacking(BASE, applied(ours), applied(theirs)).length > 0).toBe(ours.length > 0);
      }),
      SEEDED,
    );
  });

  it("can be taken out from under later ones", () => {
    fc.assert(
      fc.property(twoSides, ([ours, theirs]) => {
        const { merged } = mergeWorkflows(applied(ours), BASE, applied(theirs, applied(ours)));
        expect(sorted(merged)).toEqual(sorted(applied(theirs)));
      }),
      SEEDED,
    );
  });
});

function mergedText(before, after, onto) {
  const [base, ours, theirs] = [before, after, onto].map((prompt) => ({
    nodes: [node("n", "startCall", prompt)],
    edges: [],
  }));
  return mergeWorkflows(base, ours, theirs).merged?.nodes[0].data.prompt ?? null;
}

it("never loses, repeats or brings back a sentence, whatever both sides do", () => {
  const pool = [..."abcdefghij"].map((letter) => `Say ${letter}.`);
  const base = pool.slice(0, 5);
  const side = fc.oneof(fc.subarray(pool, { minLength: 1 }), fc.shuffledSubarray(pool, { minLength: 1 }));
  let clean = 0;
  fc.assert(
    fc.property(side, side, (ours, theirs) => {
      const merged = mergedText(...[base, ours, theirs].map((each) => each.join("\n")));
      if (merged === null) return;
      clean++;
      const stays = (line) =>
        base.includes(line) ? [ours, theirs].every((each) => each.includes(line)) : [...ours, ...theirs].includes(line);
      expect(merged.match(/Say \w\./g)?.sort() ?? []).toEqual(pool.filter(stays));
    }),
    { seed: 20, numRuns: 5_000 },
  );
  expect(clean).toBeGreaterThan(250);
});

it("never corrects the twin of the line that was meant", () => {
  const things = ["Wash", "Wax", "Oil", "Tyre"];
  const list = (names, dearer) => names.map((name) => `${name}:\n${name === dearer ? "$8" : "$4"}`).join("\n");
  fc.assert(
    fc.property(
      fc.constantFrom(...things),
      fc.shuffledSubarray([...things, "Bell"], { minLength: 1 }),
      (meant, theirs) => {
        const right = theirs.includes(meant) ? [list(theirs, meant)] : [];
        expect([null, ...right]).toContain(mergedText(list(things), list(things, meant), list(theirs)));
      },
    ),
    { seed: 20, numRuns: 2_000 },
  );
});

it.each([
  ["both append", "Help.", "Help.\n\nNever guess.", "Help.\n\nBe brief.", "Help.\n\nBe brief.\n\nNever guess."],
  ["a rule joins a rewritten prompt", "Help.", "Help.\n\nNever guess.", "Assist them.", "Assist them.\n\nNever guess."],
  ["the rule is there already", "Help.", "Help.\n\nNever guess.", "Never guess. Help.", "Never guess. Help."],
  ["two rules end alike", "Help.\n\nA. Say so.", "Help.", "Help.\n\nA. Say so.\n\nB. Say so.", "Help.\n\nB. Say so."],
  ["one sentence changes twice", "A wash is $4.", "A wash is $8.", "A wax is $4.", null],
  ["a removed sentence was reworded", "Help. Guess.", "Help.", "Help. Guess well.", null],
  ["a removed sentence was moved", "One. Two. Guess.", "One. Two.", "Guess. One. Two.", null],
  ["a removed rule was built on", "Help.\n\nRefund.", "Help.", "Help.\n\nRefund. But not bikes.", null],
  ["what an addition follows is gone", "Hi. Transfer. Bye.", "Hi. Transfer. Then hang up. Bye.", "Hi. Bye.", null],

  ["one twin is gone", "Wash:\n$4\nWax:\n$4", "Wash:\n$8\nWax:\n$4", "Wax:\n$4", null],
])("when %s", (_, before, after, onto, expected) => {
  expect(mergedText(before, after, onto)).toBe(expected);
});

it.each([
  ["an edited node is gone", onNode("c", "prompt", () => "New."), remove("c"), ["c"]],
  ["a removed node was edited", remove("c"), onNode("c", "prompt", () => "New."), ["c"]],
  ["a removed node has a new route", remove("c"), addEdge(edge("b", "c", "On", "On.")), ["b → c"]],
  ["a new route's node is gone", addEdge(edge("b", "c", "On", "On.")), remove("c"), ["b → c"]],
  [
    "both add the same route",
    addEdge(edge("b", "c", "On", "On.")),
    addEdge({ ...edge("b", "c", "Go", "Go."), id: "x" }),
    ["b → c"],
  ],
  [
    "both replace a document",
    onNode("a", "document_uuids", () => ["x"]),
    onNode("a", "document_uuids", () => ["y"]),
    ["a"],
  ],
  [
    "two new routes share a label",
    addEdge(edge("b", "c", "On", "On.")),
    addEdge(edge("b", "a", "On", "Go.")),
    [expect.stringContaining("(on)")],
  ],
])("names the place when %s", (_, ours, theirs, places) => {
  const { merged, clashes } = mergeWorkflows(BASE, ours(BASE), theirs(BASE));
  expect([merged, clashes.map((place) => place.toLowerCase())]).toEqual([null, places]);
});
