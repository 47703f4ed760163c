import pLimit from "p-limit";
import type { Budget } from "../budget";
import type { ChatModel, ChatReply, ChatRequest } from "../chat-model";
import { ModelError } from "../errors";
import type { Models } from "../open-models";
import type { ModelSettings } from "../settings";
import { ModelConnection } from "./model-connection";
import { type Role, requestBody } from "./quirks";
import { createTransport } from "./transport";

const OPENAI_URL = "https://api.openai.com/v1";

export function openEndpointModels(settings: ModelSettings, budget: Budget): Omit<Models, "requests"> {
  const { apiKey, concurrency = 8, timeoutSeconds = 120 } = settings;
  const baseUrl = settings.baseUrl || OPENAI_URL;
  const transport = createTransport({ baseUrl, apiKey, timeoutSeconds }, budget);
  const limit = pLimit(concurrency);
  const connections = new Map<string, ModelConnection>();

  function open(role: Role, name: string | undefined): ChatModel {
    if (!name) return misconfigured(`No model is named for ${transport.address}. Set REGRAFT_AGENT_MODEL.`);
    if (!settings.baseUrl && !apiKey) {
      return misconfigured(`There is nowhere to ask ${name}. Set OPENAI_BASE_URL, or OPENAI_API_KEY to use OpenAI.`);
    }
    const connection = connections.get(name) ?? new ModelConnection(name, transport);
    connections.set(name, connection);
    return {
      name,
      concurrency,
      complete: (request: ChatRequest, signal?: AbortSignal): Promise<ChatReply> =>
        limit(() => connection.ask(requestBody(baseUrl, name, role, request), signal)),
    };
  }

  const agentModel = settings.agentModel || settings.recordedModel;
  return {
    agent: open("agent", agentModel),
    judge: open("judge", settings.judgeModel || agentModel),
    proposer: open("proposer", settings.proposerModel || agentModel),
    async close(): Promise<void> {
      for (const connection of connections.values()) connection.stop("outage", "was closed.");
    },
  };
}

/** Fails on first use, so that a job that never asks this model still runs. */
function misconfigured(message: string): ChatModel {
  return { name: "none", concurrency: 1, complete: () => Promise.reject(new ModelError("settings", message)) };
}
