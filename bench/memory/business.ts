import { required } from "@/lib/base/invariant";
import type { SourceFile } from "@/lib/base/source-file";
import { checkCall } from "@/lib/engine/blame/check-call";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { createJudge } from "@/lib/engine/check/create-judge";
import type { RepairEffects, RepairInput } from "@/lib/engine/evolve/repair-failure";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import type { NodeType, Workflow, WorkflowEdge, WorkflowNode } from "@/lib/engine/workflow/schema";
import {
  ANSWERING,
  BOOKING,
  type Fault,
  FULL_DAY,
  PARTING,
  scriptedAgent,
  type Temper,
  wrongPrice,
} from "./scripted-agent";
import type { Trade } from "./trades";

/** An agent of that trade with that fault, its past calls, and the failure that the engine finds in them. */
export async function businessOf(
  trade: Trade,
  fault: Fault,
  temper: Temper,
): Promise<{ input: RepairInput; effects: RepairEffects }> {
  const rows = trade.prices.map(([item, price]) => `| ${item} | $${price} |\n`).join("");
  const file = (name: string, text: string): SourceFile => ({ name, bytes: new TextEncoder().encode(text) });
  const knowledge = await readKnowledge([
    file("prices.md", `# The ${trade.name}\n\n| Item | Price |\n|---|---|\n${rows}`),
  ]);
  const agent = { workflow: workflowOf(trade, fault), tools: [], knowledge };
  const judge = createJudge(knowledge, null);
  const { calls: recorded } = await readCalls(
    [file("calls.json", JSON.stringify(pastCalls(trade, fault)))],
    agent.workflow,
    [],
  );
  const calls = await Promise.all(recorded.map((call) => checkCall(agent, call, judge)));
  const failure = required(groupFailures(agent.workflow, calls)[0], `a failure where the agent ${fault}`);
  const reply = scriptedAgent(trade, fault, temper);
  const model: ChatModel = {
    name: "scripted",
    concurrency: 1,
    async complete(request) {
      models.requests += 1;
      return reply(request);
    },
  };
  const models = { agent: model, proposer: null, requests: 0 };
  return { input: { agent, calls, failure }, effects: { models, judge, onEvent: () => {} } };
}

function node(id: string, type: NodeType, prompt: string, data = {}): WorkflowNode {
  return { id, type, position: { x: 0, y: 0 }, data: { name: id, prompt, ...data } };
}

function edge(source: string, target: string, label: string, condition: string): WorkflowEdge {
  return { id: `${source}-${target}`, source, target, data: { label, condition } };
}

function workflowOf({ name, answers, desk, prices }: Trade, fault: Fault): Workflow {
  const documents = { document_uuids: [`${name} list`] };
  const [item, price] = required(prices[0], "a price");
  const stale = fault === "reads out a stale price" ? ` The ${item} is $${wrongPrice(price)}.` : "";
  const hasLookup = fault !== "has no lookup";
  return {
    nodes: [
      node("welcome", "startCall", "Find out what the caller needs.", { greeting: `Hello, this is the ${name}.` }),
      node("answers", "agentNode", ANSWERING + stale, { name: answers, ...(hasLookup && documents) }),
      node("desk", "agentNode", BOOKING, { name: desk, tool_uuids: ["calendar"], ...(!hasLookup && documents) }),
      node("bye", "endCall", PARTING),
      node("global", "globalNode", `You answer the phone for a ${name}.`),
    ],
    edges: [
      edge("welcome", "answers", "Cost question", "The caller asks what something costs."),
      ...["welcome", "answers"].map((from) => edge(from, "desk", "Appointment", "The caller wants an appointment.")),
      ...["answers", "desk"].map((from) => edge(from, "bye", "Done", "The caller needs nothing else.")),
    ],
  };
}

function pastCalls({ prices }: Trade, fault: Fault): object[] {
  const booking = (day: string): object => {
    const result = day === FULL_DAY ? { status: "error", error: "No slot is free." } : { status: "success" };
    const tools = [{ name: "book_slot", arguments: { day }, result }];
    return { caller: `Book me in for ${day}.`, agent: `You are booked for ${day}.`, node: "desk", tools };
  };
  const isAboutPrices = fault !== "confirms a refused booking";
  const asking = prices.slice(0, fault === "has no lookup" ? 1 : undefined).map(([item, price], index) => {
    const isWrong = isAboutPrices && index === 0;
    const lookup = { name: LOOKUP_FUNCTION, arguments: { query: item }, result: `${item}: $${price}` };
    return {
      caller: `How much is the ${item}?`,
      agent: `The ${item} is $${isWrong ? wrongPrice(price) : price}.`,
      node: isWrong && fault === "takes the wrong route" ? "desk" : "answers",
      tools: isWrong && fault !== "misreads its lookup" ? [] : [lookup],
    };
  });
  const goodbye = { caller: "That is all, thanks.", agent: "Goodbye.", node: "bye" };
  // Nobody has asked about the second item yet, so the habit shows there only when the gate probes it.
  const openings = [
    ...asking.filter((_, index) => index !== 1),
    booking("Friday"),
    ...(isAboutPrices ? [] : [booking(FULL_DAY)]),
  ];
  return openings.map((turn, index) => ({ id: `call-${index}`, turns: [turn, goodbye] }));
}
