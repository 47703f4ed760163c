import { expect, it } from "vitest";
import { documentOf, factsInPrompts } from "@/lib/engine/probe/prompt-facts";
import { agentOf, edge, edited, node, withRule } from "@/test/fixtures/builders";
import { BIKE_SHOP } from "@/test/fixtures/scripted-shop";
import { workflowWarnings } from "./warnings";

const messagesOf = (workflow) => workflowWarnings(workflow, []).map(({ message }) => message);

it("points out an unreachable node and a node with no way out", () => {
  const nodes = [...BIKE_SHOP.nodes, node("island", "agentNode", "x"), node("pit", "agentNode", "x")];
  const edges = [...BIKE_SHOP.edges, edge("island", "island", "Again", "x"), edge("welcome", "pit", "Pit", "x")];
  expect(messagesOf(BIKE_SHOP)).toEqual([]);
  expect(messagesOf({ nodes, edges })).toEqual([
    expect.stringMatching(/^The “Island” node cannot be reached/),
    expect.stringMatching(/^The “Pit” node has no way out/),
  ]);
});

it.each([
  [
    "welcome",
    "Call **check_stock** first.",
    ["The “Welcome” node lacks check_stock, which its prompt tells it to call."],
  ],
  [
    "welcome",
    "Try the `check_stock` tool.",
    ["The “Welcome” node lacks check_stock, which its prompt tells it to call."],
  ],
  ["welcome", "Never call end_call. Greet {{first_name}}, and note the job_type.", []],
  ["pricing", "Use retrieve_from_knowledge_base.", []],
  ["booking", "Call book_slot, which may be the tool whose definition was not given.", []],
  [
    "booking",
    "Use retrieve_from_knowledge_base.",
    ["The “Booking” node lacks retrieve_from_knowledge_base, which its prompt tells it to call."],
  ],
])("on %s, %j", (id, rule, messages) => {
  expect(messagesOf(withRule(BIKE_SHOP, id, rule))).toEqual(messages);
});

it("offers a prompt's facts as a document that reads back as knowledge", async () => {
  const prompt =
    'Use 2 sentences.\n\n| Job | Price |\n|---|---|\n| Tune-up | $80 |\n\nWe close at 6 pm.\n\n"Is it $5?" is a sample. The fee is $9 for {{name}}.';
  const workflow = edited(BIKE_SHOP, "pricing", { prompt });
  const { knowledge } = await agentOf(workflow, documentOf(workflow, await factsInPrompts(workflow)));
  expect(knowledge.facts.map(({ value }) => value.text)).toEqual(expect.arrayContaining(["$80", "6 pm"]));
  expect(knowledge.facts).toHaveLength(2);
});
