import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type FakeReply, type FakeRequest, fakeCall } from "./openai";

type RecordedTurn = { caller: string; agent: string; tools?: { name: string; arguments: Record<string, unknown> }[] };

const EXAMPLES = join(import.meta.dirname, "../../examples");
const LOOKUP = "retrieve_from_knowledge_base";

const linesOf = (path: string): string[] => readFileSync(join(EXAMPLES, path), "utf8").trim().split("\n");

const TURNS: RecordedTurn[] = readdirSync(EXAMPLES, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith("calls.jsonl"))
  .flatMap(linesOf)
  .flatMap((line) => JSON.parse(line).turns);

const FEES = linesOf("clinic/knowledge/patient-guide.md").flatMap((line) => {
  const [, item, price] = /^\| (.+?) +\| (\$\d+) +\|$/.exec(line.toLowerCase()) ?? [];
  return item && price ? [{ item, price }] : [];
});

/** Repeats what the sample agents did in their calls. The clinic guesses its fees until its prompt names the lookup. */
export function sampleAgentReply({ messages, tools = [] }: FakeRequest): FakeReply {
  const asked = messages.findLastIndex(({ role }) => role === "user");
  const caller = messages[asked]?.content ?? "";
  const called = messages.slice(asked).flatMap((message) => (message.role === "assistant" && message.tool_calls) || []);
  const hasCalled = (name: string): boolean => called.some((call) => call.function.name === name);
  const canCall = (name: string): boolean => !hasCalled(name) && tools.some((tool) => tool.function.name === name);

  const recorded = TURNS.find((turn) => turn.caller === caller);
  const step = (recorded ? recorded.tools : [{ name: "billing", arguments: {} }])?.find(({ name }) => canCall(name));
  if (step) return { tool_calls: [fakeCall(step.name, step.arguments)] };

  const fee = FEES.find(({ item }) => item.split(" ").every((word) => caller.toLowerCase().includes(word)));
  if (!fee) return { content: recorded?.agent ?? "Could you say that again?" };
  if (canCall(LOOKUP) && messages[0]?.content?.includes(LOOKUP))
    return { tool_calls: [fakeCall(LOOKUP, { query: fee.item })] };
  return { content: hasCalled(LOOKUP) ? `The ${fee.item} is ${fee.price}.` : (recorded?.agent ?? "That is $50.") };
}
