import { basename } from "node:path";
import pLimit from "p-limit";
import type { Budget } from "@/lib/engine/models/budget";
import type { ChatModel, ChatReply, ChatRequest, OnProgress } from "@/lib/engine/models/chat-model";
import type { ClaimModel, ClaimOdds, ClaimQuestion } from "@/lib/engine/models/claim-model";
import { costOfEstimate, guessTokens, type Tokens } from "@/lib/engine/models/cost";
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
import { weighClaim } from "./weigh-claim";

/** As Dograh runs most models. */
const TEMPERATURE = 0.1;

export function openBuiltInModel(
  settings: ModelSettings,
  budget: Budget,
  onProgress: OnProgress,
): { agent: ChatModel; judge: ClaimModel; close(): Promise<void> } {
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

  /** Runs one request within the budget. The model is loaded only for a request that there is room for. */
  async function run<Answer>(
    tokensOf: (answer?: Answer) => Tokens,
    work: (sampler: Sampler) => Promise<Answer>,
    cancel?: AbortSignal,
  ): Promise<Answer> {
    const signal = AbortSignal.any([...(cancel ? [cancel] : []), closed.signal]);
    signal.throwIfAborted();
    const spend = (answer?: Answer): Spend => costOfEstimate({ ...tokensOf(answer), requests: 1 }, FREE);
    budget.requireRoomFor(spend());
    model ??= await load(signal);
    const settle = await budget.reserve(spend());
    let answer: Answer | undefined;
    try {
      answer = await work(new Sampler(model, { temperature: TEMPERATURE, random: Math.random, signal }));
      return answer;
    } finally {
      settle(spend(answer));
    }
  }

  function complete(request: ChatRequest, cancel?: AbortSignal): Promise<ChatReply> {
    const tokensOf = (answer?: ChatReply): Tokens => guessTokens(request, answer);
    return oneAtATime(() => run(tokensOf, (sampler) => replyTo(request, sampler), cancel));
  }

  function weigh(question: ClaimQuestion, cancel?: AbortSignal): Promise<ClaimOdds> {
    const tokensOf = (): Tokens => guessTokens({ messages: [{ role: "user", content: JSON.stringify(question) }] });
    return oneAtATime(() => run(tokensOf, (sampler) => weighClaim(question, sampler), cancel));
  }

  return {
    agent: { name, concurrency: 1, complete },
    judge: { name, concurrency: 1, weigh },
    close(): Promise<void> {
      closed.abort(new ModelError("outage", `The model ${name} was closed.`));
      return oneAtATime(async () => model?.close());
    },
  };
}

/** The model keeps the prompt's work, so a further reply costs only the tokens in which it differs. */
async function replyTo(request: ChatRequest, sampler: Sampler): Promise<ChatReply> {
  const first = await actAsAgent(request, sampler);
  const others: (ChatReply | null)[] = [];
  while (others.length + 1 < (request.n ?? 1)) others.push(await actAsAgent(request, sampler).catch(nullIfUnreadable));
  return others.length > 0 ? { ...first, others } : first;
}

function nullIfUnreadable(error: unknown): null {
  if (isFailedRequest(error)) return null;
  throw error;
}
