import { counted } from "@/lib/base/wording";
import { SECONDS_A_CLAIM } from "./built-in/model-source";
import type { ChatModel } from "./chat-model";
import type { ClaimModel } from "./claim-model";
import { guessTokens } from "./cost";
import { ModelError } from "./errors";
import type { Usage } from "./estimate";

const REPLY_TOKENS = 200;

/** Runs `work` on a model that counts each request and fails it unsent. `scale` is the whole job over this sample. */
export async function estimateRequests(work: (model: ChatModel) => Promise<unknown>, scale = 1): Promise<Usage> {
  const sum = { requests: 0, inputTokens: 0, outputTokens: 0 };
  await work({
    name: "estimate",
    concurrency: 1,
    complete(request) {
      sum.requests += 1;
      sum.inputTokens += guessTokens(request).inputTokens;
      sum.outputTokens += REPLY_TOKENS;
      return Promise.reject(new ModelError("request", "The request was only counted."));
    },
  });
  const scaled = (field: keyof Usage): number => Math.round(sum[field] * scale);
  return { requests: scaled("requests"), inputTokens: scaled("inputTokens"), outputTokens: scaled("outputTokens") };
}

/** As above, for a model that weighs claims: how many it would be asked, and how long that takes. */
export async function estimateClaims(
  work: (model: ClaimModel) => Promise<unknown>,
  scale = 1,
): Promise<{ requests: number; inWords: string }> {
  let asked = 0;
  await work({
    name: "estimate",
    concurrency: 1,
    async weigh() {
      asked += 1;
      return { agrees: 0, contradicts: 0, unrelated: 1 };
    },
  });
  const requests = Math.round(asked * scale);
  const minutes = Math.ceil((requests * SECONDS_A_CLAIM) / 60);
  return { requests, inWords: `${counted(requests, "claim")}, or up to ${counted(minutes, "minute")} on two cores` };
}
