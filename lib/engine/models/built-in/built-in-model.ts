import { basename } from "node:path";
import pLimit from "p-limit";
import type { Budget } from "@/lib/engine/models/budget";
import type { ChatModel, ChatReply, ChatRequest, OnProgress } from "@/lib/engine/models/chat-model";
import { costOfEstimate, guessTokens } from "@/lib/engine/models/cost";
import { isFailedRequest, ModelError, rootCause } from "@/lib/engine/models/errors";
import { FREE } from "@/lib/engine/models/prices";
import type { ModelSettings } from "@/lib/engine/models/settings";
import type { Spend } from "@/lib/engine/models/spend";
import { actAsAgent } from "./act-as-agent";
import type { LanguageModel } from "./language-model";
import { loadLlama, startLlama } from "./load-llama";
import { modelFile } from "./model-file";
import { BUILT_IN_MODEL } from "./model-source";
import { Sampler } from "./sampler";

/** As Dograh runs most models. */
const TEMPERATURE = 0.1;

export function openBuiltInModel(
  settings: ModelSettings,
  budget: Budget,
  onProgress: OnProgress,
): ChatModel & { close(): Promise<void> } {
  const name = settings.localModel ? basename(settings.localModel) : BUILT_IN_MODEL.name;
  const oneAtATime = pLimit(1);
  const closed = new AbortController();
  let model: LanguageModel | undefined;

  async function load(signal: AbortSignal): Promise<LanguageModel> {
    try {
      // A card that cannot be used should show before gigabytes are downloaded.
      const llama = await startLlama(settings.gpu);
      return await loadLlama(llama, await modelFile(settings, BUILT_IN_MODEL, { onProgress, signal }), onProgress);
    } catch (error) {
      // A cancelled download is left for the next request to resume. Any other failure would only repeat.
      signal.throwIfAborted();
      const message = `The model ${name} could not be loaded${settings.gpu ? ` with REGRAFT_GPU=${settings.gpu}` : ""} (${rootCause(error)}).`;
      closed.abort(error instanceof ModelError ? error : new ModelError("settings", message, { cause: error }));
      throw closed.signal.reason;
    }
  }

  async function reply(request: ChatRequest, cancel?: AbortSignal): Promise<ChatReply> {
    const signal = AbortSignal.any([...(cancel ? [cancel] : []), closed.signal]);
    signal.throwIfAborted();
    const spend = (answer?: ChatReply): Spend => costOfEstimate({ ...guessTokens(request, answer), requests: 1 }, FREE);
    budget.requireRoomFor(spend());
    model ??= await load(signal);
    const settle = await budget.reserve(spend());
    let answer: ChatReply | undefined;
    try {
      const sampler = new Sampler(model, { temperature: TEMPERATURE, random: Math.random, signal });
      answer = await actAsAgent(request, sampler);
      // The model keeps the prompt's work, so a further reply costs only the tokens in which it differs.
      for (let count = 1; count < (request.n ?? 1); count++)
        answer = {
          ...answer,
          others: [...(answer.others ?? []), await actAsAgent(request, sampler).catch(nullIfUnreadable)],
        };
      return answer;
    } finally {
      settle(spend(answer));
    }
  }

  return {
    name,
    concurrency: 1,
    complete: (request, signal) => oneAtATime(reply, request, signal),
    close(): Promise<void> {
      closed.abort(new ModelError("outage", `The model ${name} was closed.`));
      return oneAtATime(async () => model?.close());
    },
  };
}

function nullIfUnreadable(error: unknown): null {
  if (isFailedRequest(error)) return null;
  throw error;
}
