import type { ChatMessage, ChatReply, ChatRequest } from "@/lib/engine/models/chat-model";
import { ModelError } from "@/lib/engine/models/errors";
import { jsonIn } from "@/lib/engine/models/json-in";
import { newToolCall } from "@/lib/engine/models/reply-parts";
import { ACTION, actionLine, agentTurns, type Offered, SPEAK } from "./agent-prompt";
import type { PromptTurn } from "./chat-ml";
import type { Sampler } from "./sampler";

/** Speech takes most of the time, so it is stopped at the first full sentence past this many characters. */
const ENOUGH_SPEECH = 200;
const SENTENCE_END = /(?<!\b(\d{1,2}|Dr|Mr|Mrs|Ms|St|[ap]\.m))[.!?]$/;

/** One reply in Dograh's terms: a function call or speech. The model chooses which, and goes on from its choice. */
export async function actAsAgent({ messages, tools = [] }: ChatRequest, sampler: Sampler): Promise<ChatReply> {
  const offered = tools.map((tool) => tool.function);
  const turns = agentTurns(messages, offered);
  const chosen = await chooseFunction(turns, stillOpen(messages, offered), sampler);
  if (!chosen) return { text: await speak(turns, sampler), calls: [] };
  return { text: "", calls: [newToolCall(chosen.name, await writeArguments(turns, chosen, sampler))] };
}

/** The model tells well whether to call something, but leans to the first function. So it is asked again for which. */
async function chooseFunction(turns: PromptTurn[], open: Offered[], sampler: Sampler): Promise<Offered | undefined> {
  const names = open.map(({ name }) => name);
  const endings = [...names, SPEAK].map((name) => `${name}\``);
  const first = open[(await sampler.choose({ turns, opening: ACTION }, endings)) ?? open.length];
  if (!first) return undefined;
  const question = `Which of these fits that best: ${names.toReversed().join(", ")}?`;
  const asked = turns.map((turn) => (turn === turns.at(-1) ? { ...turn, text: `${turn.text}\n\n${question}` } : turn));
  const second = await sampler.choose(
    { turns: asked, opening: 'By my instructions, I call "' },
    names.map((name) => `${name}"`),
  );
  return second === null ? first : open[second];
}

/** Nothing is called before the caller has spoken, or twice before they speak again. */
function stillOpen(messages: ChatMessage[], offered: Offered[]): Offered[] {
  const heard = messages.findLastIndex(({ role }) => role === "user");
  const called = messages.slice(heard + 1).flatMap((message) => ("tool_calls" in message ? message.tool_calls : []));
  const isCalled = ({ name }: Offered): boolean => called.some((call) => call.function.name === name);
  return heard < 0 ? [] : offered.filter((each) => !isCalled(each));
}

async function speak(turns: PromptTurn[], sampler: Sampler): Promise<string> {
  const speech = await sampler.write(
    { turns, opening: actionLine(SPEAK) },
    (said, next) =>
      (said.length >= ENOUGH_SPEECH && SENTENCE_END.test(said) && /^\s/.test(next)) ||
      (next.trim() === "Action" && said.endsWith("\n")),
  );
  return speech.trim();
}

/** Parameters are described only once their function is chosen, which keeps every other request short. */
async function writeArguments(turns: PromptTurn[], { name, parameters }: Offered, sampler: Sampler): Promise<string> {
  const described = Object.entries(parameters.properties).map(
    ([key, { type, description = "" }]) =>
      `${key} (${parameters.required.includes(key) ? "" : "optional "}${type}): ${description}\n`,
  );
  if (described.length === 0) return "{}";
  const begun = parameters.required[0] === undefined ? "{" : `{${JSON.stringify(parameters.required[0])}:`;
  const opening = `${actionLine(name)}Parameters:\n${described.join("")}Arguments for this caller: ${begun}`;
  const [written] = jsonIn(
    begun + (await sampler.write({ turns, opening }, (text) => jsonIn(begun + text).length > 0)),
  );
  if (written) return JSON.stringify(written);
  throw new ModelError("request", `The built-in model wrote no readable arguments for ${name}.`);
}
