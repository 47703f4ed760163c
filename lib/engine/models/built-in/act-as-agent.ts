import type { ChatFunction, ChatReply, ChatRequest } from "@/lib/engine/models/chat-model";
import { ModelError } from "@/lib/engine/models/errors";
import { jsonIn } from "@/lib/engine/models/json-in";
import { newToolCall } from "@/lib/engine/models/reply-parts";
import type { PromptTurn } from "./chat-ml";
import { chooseFunction } from "./choose-function";
import type { Sampler } from "./sampler";
import { type Situation, situationOf } from "./situation";

/** The model rambles, so it is stopped at the first full sentence past this many characters. */
const ENOUGH_SPEECH = 140;
const SENTENCE_END = /(?<!\b(\d{1,2}|Dr|Mr|Mrs|Ms|St|[ap]\.m))[.!?]$/;

/** One reply in Dograh's terms: a function call or speech. Each step is a prompt simple enough for a small model. */
export async function actAsAgent(request: ChatRequest, sampler: Sampler): Promise<ChatReply> {
  const situation = situationOf(request.messages);
  const offered = (request.tools ?? []).map((tool) => tool.function);
  const chosen = await chooseFunction(situation, offered, sampler);
  if (!chosen) return { text: await speak(situation, sampler), calls: [] };
  return { text: "", calls: [newToolCall(chosen.name, await writeArguments(situation, chosen, sampler))] };
}

/** Results go in the system prompt, because the model reads one sent as a message straight back. */
async function speak({ instructions, results, dialogue }: Situation, sampler: Sampler): Promise<string> {
  const found = results.length > 0 ? `\n\nAnswer from this information:\n${results.join("\n")}` : "";
  const turns: PromptTurn[] = [
    { role: "system", text: instructions + found },
    ...(dialogue.length > 0 ? dialogue : [{ role: "user", text: "Hello?" } as const]),
  ];
  const speech = await sampler.write(
    { turns },
    (said, next) => said.length >= ENOUGH_SPEECH && SENTENCE_END.test(said) && /^\s/.test(next),
  );
  return speech.trim();
}

/** In the format of the model's card, with the call already begun. */
async function writeArguments(
  { dialogue }: Situation,
  called: ChatFunction["function"],
  sampler: Sampler,
): Promise<string> {
  if (Object.keys(called.parameters.properties).length === 0) return "{}";
  const system = `You are an expert in composing functions. You have access to the following tools:\n<tools>${JSON.stringify([called])}</tools>`;
  const said = dialogue.filter(({ role }) => role === "user").map(({ text }) => text);
  const written = await sampler.write(
    {
      turns: [
        { role: "system", text: system },
        { role: "user", text: said.join("\n") },
      ],
      opening: `<tool_call>[{"name": "${called.name}", "arguments":`,
    },
    (text) => jsonIn(text).length > 0,
  );
  const [args] = jsonIn(written);
  if (args) return JSON.stringify(args);
  throw new ModelError("request", `The built-in model wrote no readable arguments for ${called.name}.`);
}
