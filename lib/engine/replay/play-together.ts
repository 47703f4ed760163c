import type { ChatModel, ChatReply, ChatRequest } from "@/lib/engine/models/chat-model";
import { ModelError } from "@/lib/engine/models/errors";

/** More replies than this to one request take long, and some servers refuse them. */
const MOST_AT_ONCE = 32;

type Asking = { request: ChatRequest; answer(reply: ChatReply): void; fail(error: unknown): void };

/** Each try's tool calls have ids of their own, which mean nothing to the model. */
export function promptKey(request: ChatRequest): string {
  return JSON.stringify(request, function (this: object, key, value: unknown) {
    return key === "tool_call_id" || (key === "id" && "function" in this) ? undefined : value;
  });
}

/**
 * Plays several tries in step. Once each of them waits for the model or has ended, those with the same prompt are
 * answered from one request, so the prompt is paid for once.
 */
export function playTogether<T>(
  model: ChatModel,
  plays: ((model: ChatModel) => Promise<T>)[],
  signal?: AbortSignal,
): Promise<T>[] {
  let playing = plays.length;
  let waiting: Asking[] = [];

  async function answer(askers: Asking[]): Promise<void> {
    try {
      for (let [first] = askers; first; [first] = askers) {
        const n = Math.min(askers.length, MOST_AT_ONCE);
        const { others = [], ...reply } = await model.complete({ ...first.request, ...(n > 1 && { n }) }, signal);
        for (const each of [reply, ...others]) {
          if (each) askers.shift()?.answer(each);
          else
            askers.shift()?.fail(new ModelError("request", `The model ${model.name} gave a reply that was not whole.`));
        }
      }
    } catch (error) {
      for (const { fail } of askers) fail(error);
    }
  }

  function sendOnceAllWait(): void {
    if (waiting.length < playing) return;
    const byPrompt = new Map<string, Asking[]>();
    for (const asking of waiting) {
      const key = promptKey(asking.request);
      byPrompt.set(key, [...(byPrompt.get(key) ?? []), asking]);
    }
    waiting = [];
    for (const askers of byPrompt.values()) void answer(askers);
  }

  const inStep: ChatModel = {
    name: model.name,
    concurrency: model.concurrency,
    complete: (request) =>
      new Promise((resolve, reject) => {
        waiting.push({ request, answer: resolve, fail: reject });
        sendOnceAllWait();
      }),
  };
  return plays.map((play) =>
    play(inStep).finally(() => {
      playing -= 1;
      sendOnceAllWait();
    }),
  );
}
