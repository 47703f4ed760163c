import type { ChatModel } from "./chat-model";
import { guessTokens } from "./cost";
import { ModelError } from "./errors";

const REPLY_TOKENS = 200;

type Counted = { requests: number; inputTokens: number; outputTokens: number };

/** Runs `work` on a model that counts each request and fails it unsent. `scale` is the whole job over this sample. */
export async function estimateRequests(work: (model: ChatModel) => Promise<unknown>, scale = 1): Promise<Counted> {
  const counted = { requests: 0, inputTokens: 0, outputTokens: 0 };
  await work({
    name: "estimate",
    concurrency: 1,
    complete(request) {
      counted.requests += 1;
      counted.inputTokens += guessTokens(request).inputTokens;
      counted.outputTokens += REPLY_TOKENS;
      return Promise.reject(new ModelError("request", "The request was only counted."));
    },
  });
  const scaled = (field: keyof Counted): number => Math.round(counted[field] * scale);
  return { requests: scaled("requests"), inputTokens: scaled("inputTokens"), outputTokens: scaled("outputTokens") };
}
