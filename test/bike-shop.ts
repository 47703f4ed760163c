import { type FakeReply, type FakeRequest, fakeCall } from "./fake-openai";
import { edge, fileOf, node } from "./graph-parts";

/** An agent whose Prices node invents a price until a patch tells it to use the lookup. */
const PRICES: Record<string, number> = {
  "Tune-up": 85,
  "Flat repair": 18,
  "Chain replacement": 42,
  "Wheel truing": 30,
  "Brake bleed": 55,
};
const LOOKUP = "retrieve_from_knowledge_base";

export const DOCUMENT_ID = "7b1f0c52-9a44-4c0e-8d55-1f2e3a4b5c6d";

/** `documentOn` is the node that has the document. With none, a fix waits for its upload. */
export function workflowFile({
  name = "Bike shop",
  documentOn = "parts",
  prompt = "Tell the caller what the work costs.",
} = {}) {
  const at = (x: number, y: number, placed: object) => ({ ...placed, position: { x, y } });
  const documentsOf = (id: string) => (id === documentOn ? { document_uuids: [DOCUMENT_ID] } : {});
  const nodes = [
    at(200, 0, node("welcome", "startCall", "Find out what they need.", { greeting: "Hello!" })),
    at(0, 300, node("prices", "agentNode", prompt, documentsOf("prices"))),
    at(420, 300, node("parts", "agentNode", "Take an order.", documentsOf("parts"))),
    at(0, 600, node("goodbye", "endCall", "Say goodbye.")),
    at(700, 0, node("review", "qa", null, { qa_api_key: "********1234" })),
  ];
  const edges = [
    edge("welcome", "prices", "Prices", "The caller asks how much something costs."),
    edge("welcome", "parts", "Parts", "The caller wants to order a part."),
    edge("prices", "goodbye", "Done", "The caller needs nothing else."),
  ];
  return fileOf("shop.json", { name, workflow_definition: { nodes, edges } });
}

export function knowledgeFile(name = "prices.md") {
  return fileOf(
    name,
    `# Prices\n\n${Object.entries(PRICES)
      .map(([work, price]) => `- ${work}: $${price}\n`)
      .join("")}`,
  );
}

export function priceCall(id: string, work = "Tune-up", price = PRICES[work]) {
  const subject = work.toLowerCase();
  const turn = { caller: `How much is a ${subject}?`, agent: `A ${subject} is $${price}.`, node: "prices" };
  return { id, turns: [turn] as [typeof turn] };
}

export const CALLS = [
  priceCall("wrong", "Tune-up", 40),
  ...Object.keys(PRICES)
    .slice(1)
    .map((work, index) => priceCall(`good-${index}`, work)),
];

export function callsFile(calls = CALLS, name = "calls.jsonl") {
  return fileOf(name, calls.map((call) => JSON.stringify(call)).join("\n"));
}

export function shopFiles(options = {}) {
  return { workflow: workflowFile(options), knowledge: [knowledgeFile()], calls: [callsFile()] };
}

export const SHOP_MODELS = { agentModel: "shop-agent", judgeModel: "mute", proposerModel: "mute" };

/** Plays the agent. As judge or proposer it says nothing readable, which leaves the values check and plain patches. */
export function shopScript({ model, messages, tools = [] }: FakeRequest): FakeReply {
  if (model !== SHOP_MODELS.agentModel) return { content: "No comment." };
  const offered = tools.map((tool) => tool.function.name);
  const textOf = (message?: object) => (message as { content?: string } | undefined)?.content ?? "";
  const question = textOf(messages.findLast((message) => message.role === "user"));
  const work = Object.keys(PRICES).find((name) => question.toLowerCase().includes(name.toLowerCase()));
  if (!work) return { content: "Hello!" };
  if (offered.includes("prices")) return { tool_calls: [fakeCall("prices")] };
  const lookedUp = textOf(messages.at(-1)).includes('"chunks"');
  const looksUp = offered.includes(LOOKUP) && textOf(messages[0]).includes(LOOKUP);
  if (looksUp && !lookedUp) return { tool_calls: [fakeCall(LOOKUP, { query: work })] };
  return { content: priceCall("", work, work === "Tune-up" && !lookedUp ? 40 : PRICES[work]).turns[0].agent };
}
