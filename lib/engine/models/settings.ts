import { z } from "zod";
import { type Price, readPrices } from "./prices";
import { PROVIDER_IDS, PROVIDERS, type ProviderId } from "./providers";
import { address, type Environment, token, variableReader } from "./variables";

const GPUS = ["cuda", "vulkan", "metal"] as const;

export type Role = "agent" | "judge" | "proposer";

/** Every field may be left out. With no provider, address or model named, the built-in model plays the agent. */
export type ModelSettings = {
  /** Gives the address when there is none, and says how to talk to it. Left out, it is told from the address. */
  provider?: ProviderId;
  baseUrl?: string;
  apiKey?: string;
  agentModel?: string;
  judgeModel?: string;
  proposerModel?: string;
  /** The built-in model judges, in place of the endpoint's. */
  builtInJudge?: boolean;
  /** The model that the calls' runs name. It plays the agent when there is an endpoint and no `agentModel`. */
  recordedModel?: string;
  /** Dograh's name for that model's provider, which decides how Dograh asks it. */
  recordedProvider?: string;
  /** The user's own, by model. They outrank the list prices. */
  prices?: Record<string, Price>;
  /** Requests in flight at the endpoint, over all three roles. */
  concurrency?: number;
  timeoutSeconds?: number;
  /** A GGUF file or `hf:` address to run in place of the built-in model. */
  localModel?: string;
  /** Runs the built-in model on a graphics card. */
  gpu?: (typeof GPUS)[number];
  modelsDir?: string;
  hubUrl?: string;
};

const providerName = z
  .string()
  .transform((name) => name.toLowerCase().replace(/^llama\W?cpp$/, "llama.cpp"))
  .pipe(z.enum(PROVIDER_IDS, { error: `must be one of ${PROVIDER_IDS.join(", ")}.` }));

function wholeNumberUpTo(most: number): z.ZodType<number> {
  const error = `must be a whole number from 1 to ${most}.`;
  return z.coerce.number({ error }).int({ error }).min(1, { error }).max(most, { error });
}

export function modelSettingsFromEnv(env: Environment): ModelSettings {
  const read = variableReader(env);
  const provider = read("REGRAFT_PROVIDER", providerName);
  const baseUrl = read("OPENAI_BASE_URL", address);
  const ownKey = provider && read(PROVIDERS[provider].keyVariable, token);
  const prices = read("REGRAFT_MODEL_PRICES", z.string());
  return {
    provider,
    baseUrl,
    // OpenAI's key, left in a shell, must not go to another provider that was only named.
    apiKey: ownKey ?? (baseUrl || !provider ? read("OPENAI_API_KEY", token) : undefined),
    prices: prices ? readPrices(prices, "REGRAFT_MODEL_PRICES") : undefined,
    agentModel: read("REGRAFT_AGENT_MODEL", z.string()),
    judgeModel: read("REGRAFT_JUDGE_MODEL", z.string()),
    proposerModel: read("REGRAFT_PROPOSER_MODEL", z.string()),
    concurrency: read("REGRAFT_MODEL_CONCURRENCY", wholeNumberUpTo(256)),
    timeoutSeconds: read("REGRAFT_MODEL_TIMEOUT", wholeNumberUpTo(300)),
    localModel: read("REGRAFT_LOCAL_MODEL", z.string()),
    gpu: read(
      "REGRAFT_GPU",
      z
        .string()
        .toLowerCase()
        .pipe(z.enum(GPUS, { error: `must be one of ${GPUS.join(", ")}.` })),
    ),
    modelsDir: read("REGRAFT_MODELS_DIR", z.string()),
    hubUrl: read("HF_ENDPOINT", address),
  };
}

/** A key alone is often left in a shell for another program, and is no consent to send transcripts anywhere. */
export function usesEndpoint(settings: ModelSettings): boolean {
  const { provider, baseUrl, agentModel, judgeModel, proposerModel } = settings;
  return Boolean(provider || baseUrl || agentModel || judgeModel || proposerModel);
}

export function modelNameOf(settings: ModelSettings, role: Role): string | undefined {
  return settings[`${role}Model`] || settings.agentModel || settings.recordedModel;
}
