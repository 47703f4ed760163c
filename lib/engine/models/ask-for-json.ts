import { z } from "zod";
import type { ChatMessage, ChatModel } from "./chat-model";
import { isFailedRequest, ModelError } from "./errors";
import { jsonIn } from "./json-in";

/**
 * One request for an answer that fits `schema`. The schema goes in the prompt, which every provider reads, and not in
 * `response_format`, which some refuse and some ignore.
 */
export async function askForJson<T>(
  model: ChatModel,
  messages: ChatMessage[],
  schema: z.ZodType<T>,
  signal?: AbortSignal,
): Promise<T> {
  const { $schema: _, ...shape } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  const format = `Reply with JSON only, fitting this JSON Schema:\n${JSON.stringify(shape)}`;
  const { text } = await model.complete({ messages: withInstruction(messages, format) }, signal);

  // The last one is the answer: a model may first quote JSON out of a transcript, or correct itself.
  const readings = jsonIn(text).map((value) => schema.safeParse(value));
  const last = readings.findLast((reading) => reading.success) ?? readings.at(-1);
  if (last?.success) return last.data;
  const issue = last?.error.issues[0];
  const cause = issue ? `${issue.path.join(".") || "the reply"}: ${issue.message}` : "it holds no JSON";
  throw new ModelError("request", `The reply of the model ${model.name} could not be read (${cause}).`);
}

function withInstruction(messages: ChatMessage[], instruction: string): ChatMessage[] {
  const [first, ...rest] = messages;
  if (first?.role !== "system") return [{ role: "system", content: instruction }, ...messages];
  return [{ role: "system", content: `${first.content}\n\n${instruction}` }, ...rest];
}

/** As above, about material that is shown as JSON. Undefined when this request brought no usable answer. */
export async function askAbout<T>(
  model: ChatModel,
  instructions: string,
  material: object,
  schema: z.ZodType<T>,
  signal?: AbortSignal,
): Promise<T | undefined> {
  const messages: ChatMessage[] = [
    { role: "system", content: instructions },
    { role: "user", content: JSON.stringify(material) },
  ];
  return askForJson(model, messages, schema, signal).catch((error: unknown) => {
    if (isFailedRequest(error)) return undefined;
    throw error;
  });
}
