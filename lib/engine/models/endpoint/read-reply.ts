import { z } from "zod";
import type { ChatReply, ToolCall } from "@/lib/engine/models/chat-model";
import type { Obstacle } from "@/lib/engine/models/errors";
import { newToolCall, withoutReasoning } from "@/lib/engine/models/reply-parts";
import { type Problem, problemOf } from "./problem";

/** `unusable` is a working endpoint whose reply cannot be taken as the model's answer. */
export type Attempt = ({ reply: ChatReply } | { unusable: string; obstacle?: Obstacle } | { problem: Problem }) & {
  /** The prompt's tokens, as the server counted them. */
  counted?: number;
};

const CALL_AS_TEXT = /^\s*(<tool_call>|<function=|\[TOOL_CALLS\]|<\|python_tag\|>)/;

const toolCall = z.object({
  id: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});

const textParts = z
  .array(z.object({ type: z.string(), text: z.string().optional() }))
  .transform((parts) => parts.map((part) => (part.type === "text" ? part.text : "")).join(""));

const choice = z.object({
  finish_reason: z.string().nullish(),
  error: z.unknown().optional(),
  message: z.object({
    content: z.union([z.string(), textParts]).nullish(),
    refusal: z.string().nullish(),
    tool_calls: z.array(toolCall).nullish(),
  }),
});

const completion = z.object({ choices: z.array(choice).min(1) });
const failure = z.object({ error: z.union([z.string().min(1), z.looseObject({})]) });
const numberedError = z.object({ code: z.number().min(400).max(599) });

/** Reads the body of a 200, which may still hold an error. */
export function readReply(body: unknown, apiKey?: string): Attempt {
  const error = failure.safeParse(body).data?.error;
  if (error) return errorInReply(error, apiKey);
  const attempts = completion.safeParse(body).data?.choices.map((each) => readChoice(each, apiKey)) ?? [];
  const first = attempts.find((each) => "reply" in each) ?? attempts[0];
  if (!first) return { problem: { kind: "passing", cause: "sent something other than a chat reply.", body: "" } };
  const others = attempts.filter((each) => each !== first).map((each) => ("reply" in each ? each.reply : null));
  return "reply" in first && others.length > 0 ? { reply: { ...first.reply, others } } : first;
}

function readChoice({ finish_reason: finish, error, message }: z.infer<typeof choice>, apiKey?: string): Attempt {
  if (finish === "error" || error) return errorInReply(error, apiKey);
  if (finish === "length") return { unusable: "was cut off before it finished its reply." };
  if (finish === "content_filter" || message.refusal) return { unusable: "withheld its reply." };
  const text = withoutReasoning(message.content ?? "");
  if (text === null) return { unusable: "stopped in the middle of its reasoning." };
  const calls = (message.tool_calls ?? []).map(readToolCall);
  if (calls.length === 0 && CALL_AS_TEXT.test(text)) {
    return { unusable: "wrote a function call as text, which its server did not read.", obstacle: "no_functions" };
  }
  return { reply: { text, calls } };
}

function errorInReply(error: unknown, apiKey?: string): Attempt {
  return { problem: problemOf({ status: numberedError.safeParse(error).data?.code ?? 502, error }, apiKey) };
}

function readToolCall({ id, function: called }: z.infer<typeof toolCall>): ToolCall {
  const written = typeof called.arguments === "string" ? called.arguments : JSON.stringify(called.arguments ?? {});
  return newToolCall(called.name, written.trim() ? written : "{}", id);
}
