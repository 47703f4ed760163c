import { z } from "zod";
import { InputError } from "@/lib/input/input-error";

/** Every field may be left out. With no address and no model named, the built-in model plays the agent. */
export type ModelSettings = {
  baseUrl?: string;
  apiKey?: string;
  agentModel?: string;
  judgeModel?: string;
  proposerModel?: string;
  /** The model that the calls' runs name. It plays the agent when there is an endpoint and no `agentModel`. */
  recordedModel?: string;
  /** Requests in flight at the endpoint, over all three roles. */
  concurrency?: number;
  timeoutSeconds?: number;
  /** A GGUF file or `hf:` address to run in place of the built-in model. */
  localModel?: string;
  modelsDir?: string;
  hubUrl?: string;
};

const address = z.url({ protocol: /^https?$/, error: "must be an address that starts with http:// or https://." });
const token = z.string().regex(/^[ -~]+$/, "holds a character that cannot be part of a key.");

function wholeNumberUpTo(most: number): z.ZodType<number> {
  const error = `must be a whole number from 1 to ${most}.`;
  return z.coerce.number({ error }).int({ error }).min(1, { error }).max(most, { error });
}

export function modelSettingsFromEnv(env: Record<string, string | undefined>): ModelSettings {
  function read<T>(name: string, schema: z.ZodType<T>): T | undefined {
    const value = env[name]?.trim();
    if (!value) return undefined;
    const parsed = schema.safeParse(value);
    if (!parsed.success) throw new InputError(name, null, parsed.error.issues[0]?.message ?? "is not valid.");
    return parsed.data;
  }

  return {
    baseUrl: read("OPENAI_BASE_URL", address),
    apiKey: read("OPENAI_API_KEY", token),
    agentModel: read("REGRAFT_AGENT_MODEL", z.string()),
    judgeModel: read("REGRAFT_JUDGE_MODEL", z.string()),
    proposerModel: read("REGRAFT_PROPOSER_MODEL", z.string()),
    concurrency: read("REGRAFT_MODEL_CONCURRENCY", wholeNumberUpTo(256)),
    timeoutSeconds: read("REGRAFT_MODEL_TIMEOUT", wholeNumberUpTo(300)),
    localModel: read("REGRAFT_LOCAL_MODEL", z.string()),
    modelsDir: read("REGRAFT_MODELS_DIR", z.string()),
    hubUrl: read("HF_ENDPOINT", address),
  };
}

/** A key alone is often left in a shell for another program, and is no consent to send transcripts anywhere. */
export function usesEndpoint(settings: ModelSettings): boolean {
  return Boolean(settings.baseUrl || settings.agentModel || settings.judgeModel || settings.proposerModel);
}
