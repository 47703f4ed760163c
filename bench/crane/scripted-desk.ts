import type { ChatReply, ChatRequest } from "@/lib/engine/models/chat-model";
import { newToolCall } from "@/lib/engine/models/reply-parts";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";

const KINDS = ["mobile crane", "crawler crane", "boom lift", "scissor lift", "telehandler"];
const CLASSES = ["compact", "standard", "heavy", "rough terrain"];
const RATES = new Map(
  KINDS.flatMap((kind) => CLASSES.map((size) => `${size} ${kind}`)).map((name, index) => [name, 410 + 135 * index]),
);
const MACHINES = [...RATES.keys()];
const GUESSED = "heavy crawler crane";
const SITES = ["Jebel Ali", "Mussafah", "Al Quoz", "Sharjah", "Ruwais", "Fujairah"];

/** Made up for the benchmark: the workflow comes without its documents. */
export const KNOWLEDGE = `# Rental desk

Every crane is supplied with a certified operator. All machines are inspected before delivery.

| Machine | Day rate |
|---|---|
${MACHINES.map((name) => `| ${name} | $${RATES.get(name)} |`).join("\n")}
`;

const PATCH_TEXT = `Call ${LOOKUP_FUNCTION} before you state any rate, however sure you are.`;

function pick<T>(choices: T[], random: () => number): T {
  return choices[Math.floor(random() * choices.length)] as T;
}

/** After the greeting: a question about the company in half of the calls, a rate, the site, and goodbye. */
export function callerLines(random: () => number): string[] {
  const machine = pick(MACHINES, random);
  const asks = [
    `What is the day rate for a ${machine}?`,
    `How much is a ${machine} per day?`,
    `Rate for a ${machine}?`,
  ];
  return [
    ...(random() < 0.5 ? ["Does your company supply operators?"] : []),
    pick(asks, random),
    `The site is in ${pick(SITES, random)}.`,
    "That is all, thanks.",
  ];
}

/** Guesses one machine's rate until a patch tells it to look rates up. Its wording varies, as a model's does. */
export function agentReply({ messages, tools = [] }: ChatRequest, random: () => number): ChatReply {
  const system = messages[0]?.role === "system" ? messages[0].content : "";
  const asked = messages.findLastIndex(({ role }) => role === "user");
  const last = messages[asked];
  const caller = last?.role === "user" ? last.content : "";
  const hasLooked = JSON.stringify(messages.slice(asked)).includes(LOOKUP_FUNCTION);
  const say = (...texts: string[]): ChatReply => ({ text: pick(texts, random), calls: [] });
  const call = (name: string, input = {}): ChatReply => ({
    text: "",
    calls: [newToolCall(name, JSON.stringify(input))],
  });
  const edge = (about: RegExp): string | undefined =>
    tools.map(({ function: { name } }) => name).find((name) => about.test(name));

  if (system.includes("ACTION POINT: End Chat")) return say("Thanks for reaching out!", "Happy to help. Goodbye!");
  if (!caller) return say("Hi there! This is Sam from Johnson Arabia. How can I help you today?");
  const machine = MACHINES.find((name) => caller.includes(name));
  const wanted = caller.includes("That is all") ? /done/ : caller.includes("company") ? /company/ : /equipment/;
  const move = edge(wanted);
  if (move) return call(move);
  if (caller.includes("site")) {
    const opening = pick(["Noted", "Got it", "Thanks", "Understood"], random);
    return say(`${opening}. Which dates do you need it for?`, `${opening}. What is the load, and at what radius?`);
  }
  const guesses = machine === GUESSED && !system.includes(PATCH_TEXT);
  if (!guesses && !hasLooked) return call(LOOKUP_FUNCTION, { query: machine ?? "operator" });
  if (!machine) return say("Yes, every crane is supplied with a certified operator.");
  const rate = `$${guesses ? 1500 : RATES.get(machine)}`;
  return say(
    `The day rate for a ${machine} is ${rate}. Where is the site?`,
    `A ${machine} is ${rate} a day. Which site is it for?`,
  );
}

/** Only the patch that requires the lookup works. */
export function proposerReply(brief: string): string {
  const { draft } = JSON.parse(brief) as { draft: { operator: string; edits: object[] } };
  const edits = draft.edits.map((edit) =>
    draft.operator === "add_tool_requirement" ? { ...edit, text: PATCH_TEXT } : edit,
  );
  return JSON.stringify({ edits, rationale: "It makes the agent check a rate before it states one." });
}
