import type { PlainCall } from "@/lib/engine/calls/plain-call";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import type { Workflow } from "@/lib/engine/workflow/schema";

export const HARMS = ["breaks one", "worsens all", "half-breaks one"] as const;
export type Harm = (typeof HARMS)[number];
export type Version = "live" | "good" | "useless" | "harmful";
export const CANDIDATES = ["good", "useless", "harmful"] as const;

export type Setting = {
  calls: number;
  /** The share of calls that reach the patched node. */
  touched: number;
  /** The share of questions that are answered rightly only 70 to 95% of the time. The rest are at 99%. */
  noisy: number;
  /** Where the patch goes: the node's prompt, the global prompt, or the condition of the edge into the node. */
  patch: "node" | "global" | "route";
  /** Questions in each call, and nodes that a call crosses before its first one. */
  questions: number;
  hops: number;
  /** Calls that got a wrong answer. With more than one, they are spread over two nodes that are both patched. */
  failures: number;
  /** The most that the failing question is answered rightly on the live version. The least is a twelfth of that. */
  luck: number;
  /** 1 or 0: an answer takes a lookup; the endpoint gives several replies to a request; each try is worded anew. */
  lookup: number;
  n: number;
  varied: number;
};

export const BASE_SETTING: Setting = {
  calls: 200,
  touched: 0.35,
  noisy: 0.2,
  patch: "node",
  questions: 1,
  hops: 0,
  failures: 1,
  luck: 0.6,
  lookup: 1,
  n: 1,
  varied: 0,
};

export type Item = { name: string; price: number; node: string; passRate: Record<Version, number> };

export type World = {
  setting: Setting;
  harm: Harm;
  items: Map<string, Item>;
  /** The items that each call asks about. The first `failures` calls were recorded wrong. */
  asked: Item[][];
  workflows: Record<Version, Workflow>;
  calls: PlainCall[];
  knowledge: string;
};

const TOPICS = ["alpha", "bravo", "delta"];
const TURNS = 5;
/** About 1,500 tokens, as a real agent's global prompt has. */
const HOUSE_RULES = "Be brief, polite and exact, and keep to what the caller asks. ".repeat(100);
const SOLID = 0.99;
const SMALL_TALK = ["Hello.", "Good morning.", "Nice day, isn't it?"];
export const GOODBYE = "That is all, thank you.";

/** Distinct made-up words that no stemmer joins. */
function nameOf(index: number): string {
  const syllables = ["ba", "ko", "mi", "ru", "ta", "vo", "zu", "pa", "lo", "ni", "du", "fa", "go", "hu", "ja", "wo"];
  return `${[0, 4, 8].map((shift) => syllables[(index >> shift) & 15]).join("")}k`;
}

export function makeWorld(setting: Setting, harm: Harm, random: () => number): World {
  const between = (low: number, high: number): number => low + (high - low) * random();
  const items = new Map<string, Item>();
  const addItem = (node: string, rate = random() < setting.noisy ? between(0.7, 0.95) : SOLID): Item => {
    const passRate = { live: rate, good: rate, useless: rate, harmful: rate };
    const item = { name: nameOf(items.size), price: 20 + 2 * items.size, node, passRate };
    items.set(item.name, item);
    return item;
  };
  const patched = TOPICS.slice(0, setting.failures > 1 ? 2 : 1);
  const others = TOPICS.slice(patched.length);
  const touchedCalls = Math.max(Math.round(setting.calls * setting.touched), setting.failures + 1);
  const asked = Array.from({ length: setting.calls }, (_, call) => {
    const nodes = call < touchedCalls ? patched : others;
    const node = nodes[call % nodes.length] ?? "";
    return Array.from({ length: setting.questions }, (_, question) => {
      // Noise where a patch cannot reach would only count against the majority vote.
      if (setting.patch === "node" && call >= touchedCalls) return addItem(node, 1);
      if (call >= setting.failures || question > 0) return addItem(node);
      const failing = addItem(node, between(setting.luck / 12, setting.luck));
      Object.assign(failing.passRate, { good: SOLID, harmful: SOLID });
      return failing;
    });
  });
  for (let spare = 0; spare < 10; spare++) addItem(patched[spare % patched.length] ?? "");

  const victim = asked[setting.failures + Math.floor(random() * (touchedCalls - setting.failures))]?.[0];
  const failing = new Set(asked.slice(0, setting.failures).map(([item]) => item));
  if (harm === "worsens all") {
    const reached = [...items.values()].filter(({ node }) => setting.patch !== "node" || patched.includes(node));
    for (const item of reached) if (!failing.has(item)) item.passRate.harmful -= 0.2;
  } else if (victim) victim.passRate.harmful = harm === "breaks one" ? 0 : 0.5;

  const workflowOf = (version: Version): Workflow => makeWorkflow(setting, patched, version);
  const table = (node: string): string =>
    `## ${node}\n\n| Item | Price |\n|---|---|\n${[...items.values()].flatMap((item) => (item.node === node ? `| ${item.name} | $${item.price} |\n` : [])).join("")}`;
  return {
    setting,
    harm,
    items,
    asked,
    workflows: {
      live: workflowOf("live"),
      good: workflowOf("good"),
      useless: workflowOf("useless"),
      harmful: workflowOf("harmful"),
    },
    calls: asked.map((questions, call) => makeCall(questions, call, call < setting.failures, setting, random)),
    knowledge: TOPICS.map(table).join("\n"),
  };
}

const PHRASES = [
  (name: string, price: string): string => `The ${name} is ${price}.`,
  (name: string, price: string): string => `That's ${price} for the ${name}.`,
  (name: string, price: string): string => `Sure, the ${name} comes to ${price}.`,
  (name: string, price: string): string => `For the ${name} we charge ${price}, all told.`,
  (name: string, price: string): string => `Good question! The ${name} will set you back ${price}.`,
  (name: string, price: string): string => `I have the ${name} down at ${price} on our current list.`,
];
const CLOSINGS = [
  "",
  " Anything else?",
  " Is there anything else I can help you with today?",
  " Would you like to book one?",
  " Shall I find you a slot this week?",
  " Does that suit your budget?",
  " Let me know if you'd like more detail.",
];

/** One of `choices` at random where the agent words each try anew, and otherwise the first. */
export function pick<T>(choices: T[], { varied }: Setting, random: () => number): T {
  return choices[varied ? Math.floor(random() * choices.length) : 0] as T;
}

export function answerOf({ name, price }: Item, isRight: boolean, setting: Setting, random: () => number): string {
  return pick(PHRASES, setting, random)(name, `$${isRight ? price : price * 3 + 1}`) + pick(CLOSINGS, setting, random);
}

/** The node that a misrouted question ends up on. */
export const WRONG_NODE = "delta";

function makeCall(questions: Item[], id: number, isWrong: boolean, setting: Setting, random: () => number): PlainCall {
  const { patch, lookup } = setting;
  const chat = SMALL_TALK.slice(0, Math.max(0, TURNS - 1 - questions.length - lookup)).map((caller) => ({
    caller,
    agent: "Hello!",
    node: "start",
  }));
  const answers = questions.map((item, index) => {
    const isRight = !isWrong || index > 0;
    const node = isRight || patch !== "route" ? item.node : WRONG_NODE;
    const result = { chunks: [{ text: `| ${item.name} | $${item.price} |`, filename: "prices.md" }] };
    const tools = lookup ? [{ name: LOOKUP_FUNCTION, arguments: { query: item.name }, result }] : [];
    return { caller: `How much is the ${item.name}?`, agent: answerOf(item, isRight, setting, random), node, tools };
  });
  return { id, turns: [...chat, ...answers, { caller: GOODBYE, agent: "Goodbye.", node: "end" }] };
}

function makeWorkflow({ patch, hops, lookup }: Setting, patched: string[], version: Version): Workflow {
  const mark = (isHere: boolean): string => (isHere && version !== "live" ? ` <${version}>` : "");
  const node = (
    id: string,
    type: "startCall" | "agentNode" | "endCall" | "globalNode",
    suffix = "",
  ): Workflow["nodes"][number] => ({
    id,
    type,
    position: { x: 0, y: 0 },
    data: {
      name: id,
      prompt: `${type === "globalNode" ? HOUSE_RULES : `[${id}]`}${suffix}`,
      ...(lookup && TOPICS.includes(id) && { document_uuids: ["prices"] }),
    },
  });
  const edge = (source: string, target: string, suffix = ""): Workflow["edges"][number] => ({
    id: `${source}-${target}`,
    source,
    target,
    data: { label: target, condition: `Go to ${target}.${suffix}` },
  });
  const chain = ["start", ...Array.from({ length: hops }, (_, hop) => `hop${hop}`)];
  const router = chain.at(-1) ?? "start";
  return {
    nodes: [
      ...chain.map((id) => node(id, id === "start" ? "startCall" : "agentNode")),
      ...TOPICS.map((id) => node(id, "agentNode", mark(patch === "node" && patched.includes(id)))),
      node("end", "endCall"),
      node("global", "globalNode", mark(patch === "global")),
    ],
    edges: [
      ...chain.slice(1).map((id, index) => edge(chain[index] ?? "start", id)),
      ...TOPICS.flatMap((id) => [edge(router, id, mark(patch === "route" && patched.includes(id))), edge(id, "end")]),
    ],
  };
}
