import pLimit from "p-limit";
import type { Budget } from "@/lib/engine/models/budget";
import type { ChatModel, ChatReply, ChatRequest } from "@/lib/engine/models/chat-model";
import { ModelError } from "@/lib/engine/models/errors";
import { priceOf } from "@/lib/engine/models/price-of";
import { knownName, PROVIDERS } from "@/lib/engine/models/providers";
import { type ModelSettings, modelNameOf, type Role } from "@/lib/engine/models/settings";
import { asInDograh, dograhProviderOf } from "./as-in-dograh";
import { endpointOf } from "./endpoint";
import { Meter } from "./meter";
import { ModelConnection } from "./model-connection";
import { type RequestBody, requestBody } from "./quirks";
import { type SharedPauses, Throttle } from "./throttle";
import { createTransport } from "./transport";

/** Most limits are counted by the minute, and OpenRouter asks for two. One that lasts longer is not going to clear. */
const PATIENCE_MS = 150_000;

export type EndpointModels = Record<Role, ChatModel> & { close(): Promise<void> };

export function openEndpointModels(
  settings: ModelSettings,
  budget: Budget,
  { patienceMs = PATIENCE_MS, pauses }: { patienceMs?: number; pauses?: SharedPauses } = {},
): EndpointModels {
  const endpoint = endpointOf(settings);
  const { baseUrl, provider } = endpoint;
  // These servers queue what they cannot run at once, and the wait would count towards the time-out.
  const { concurrency = provider === "ollama" || provider === "llama.cpp" ? 2 : 8 } = settings;
  const preset = PROVIDERS[settings.provider ?? "openai"];
  const transport = baseUrl ? createTransport({ ...endpoint, baseUrl }) : null;
  const limit = pLimit(concurrency);
  const account = new AbortController();
  const connections = new Map<string, ModelConnection>();
  const mayCut = !provider || !PROVIDERS[provider].needsKey;
  const advice = {
    key_refused: `Check the key (${preset.keyVariable}).`,
    unknown_model: "Check the model's name and the address (OPENAI_BASE_URL).",
    neverAnswered: provider && PROVIDERS[provider].ifRefused,
  };

  function open(role: Role): ChatModel {
    const name = modelNameOf(settings, role);
    if (!transport) return misconfigured(`${preset.name} needs your own address (OPENAI_BASE_URL). ${preset.hint}`);
    if (!name) return misconfigured(`No model is named for ${transport.address}. Set REGRAFT_AGENT_MODEL.`);
    if (!settings.baseUrl && !settings.apiKey && preset.needsKey) {
      const ways = `Set ${preset.keyVariable} to use ${preset.name}, or OPENAI_BASE_URL for another endpoint.`;
      return misconfigured(`There is no key to ask ${name} with. ${ways}`);
    }
    const meter = new Meter(budget, priceOf(settings, role));
    const throttle = new Throttle(concurrency, patienceMs, `${transport.address} ${name}`, pauses);
    const connection =
      connections.get(name) ?? new ModelConnection(name, { transport, meter, throttle, account, mayCut, advice });
    connections.set(name, connection);
    function bodyOf(model: string, request: ChatRequest): RequestBody {
      const body = requestBody(provider, model, request);
      return role === "agent" ? asInDograh(dograhProviderOf(settings, model, provider), body) : body;
    }
    return {
      name: knownName(name, provider),
      concurrency,
      complete: (request: ChatRequest, signal?: AbortSignal): Promise<ChatReply> =>
        limit(() => connection.ask(bodyOf(name, request), signal)),
    };
  }

  return {
    agent: open("agent"),
    judge: open("judge"),
    proposer: open("proposer"),
    async close(): Promise<void> {
      for (const connection of connections.values()) connection.stop("outage", { cause: "was closed." });
    },
  };
}

/** Fails on first use, so that a job that never asks this model still runs. */
function misconfigured(message: string): ChatModel {
  const complete = (): Promise<never> =>
    Promise.reject(new ModelError("settings", message, { obstacle: "incomplete" }));
  return { name: "none", concurrency: 1, complete };
}
