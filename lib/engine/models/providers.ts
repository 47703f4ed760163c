export const PROVIDER_IDS = [
  "pioneer",
  "openai",
  "azure",
  "openrouter",
  "groq",
  "gemini",
  "anthropic",
  "dograh",
  "ollama",
  "llama.cpp",
  "vllm",
] as const;

export type ProviderId = (typeof PROVIDER_IDS)[number];

export type Provider = {
  name: string;
  /** Null where each customer has an address of their own. */
  baseUrl: string | null;
  /** Those that need none run on the user's own machines, and cost nothing. */
  needsKey: boolean;
  /** The environment variable that holds its key. */
  keyVariable: string;
  /** Whether one request can bring several replies. Left out where only asking can tell. */
  givesSeveral?: boolean;
  hint: string;
  /** What it may mean when the very first request is refused. */
  ifRefused?: string;
};

export const PROVIDERS: Record<ProviderId, Provider> = {
  pioneer: {
    name: "Pioneer",
    baseUrl: "https://api.pioneer.ai/v1",
    needsKey: true,
    keyVariable: "PIONEER_API_KEY",
    hint: "Every request tells Pioneer not to keep it. Newer projects use https://api.fastino.ai/v1.",
  },
  openai: {
    name: "OpenAI",
    baseUrl: "https://api.openai.com/v1",
    needsKey: true,
    keyVariable: "OPENAI_API_KEY",
    givesSeveral: true,
    hint: "Name the model that the agent runs on in Dograh, such as gpt-6-luna.",
  },
  azure: {
    name: "Azure OpenAI",
    baseUrl: null,
    needsKey: true,
    keyVariable: "AZURE_OPENAI_API_KEY",
    givesSeveral: true,
    hint: "The address is https://<resource>.openai.azure.com/openai/v1, and a model is named by its deployment.",
  },
  openrouter: {
    name: "OpenRouter",
    baseUrl: "https://openrouter.ai/api/v1",
    needsKey: true,
    keyVariable: "OPENROUTER_API_KEY",
    hint: "A model's name starts with its maker, as in openai/gpt-6-luna. OpenRouter reports what each request cost.",
  },
  groq: {
    name: "Groq",
    baseUrl: "https://api.groq.com/openai/v1",
    needsKey: true,
    keyVariable: "GROQ_API_KEY",
    givesSeveral: false,
    hint: "Name the model as Groq does, such as openai/gpt-oss-120b.",
  },
  gemini: {
    name: "Gemini",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
    needsKey: true,
    keyVariable: "GEMINI_API_KEY",
    hint: "Use a key from Google AI Studio.",
  },
  anthropic: {
    name: "Anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    needsKey: true,
    keyVariable: "ANTHROPIC_API_KEY",
    givesSeveral: false,
    hint: "This endpoint caches no prompts. Claude through OpenRouter or Pioneer does, which makes replays cheaper.",
  },
  dograh: {
    name: "Dograh",
    baseUrl: "https://services.dograh.com/api/v1/llm",
    needsKey: true,
    keyVariable: "DOGRAH_SERVICE_KEY",
    hint: "Dograh's hosted model, usually named default. It takes a service key, not an API key. Test it: Dograh may refuse requests from outside.",
    ifRefused:
      "If the service key and the model's name are right, Dograh does not let its hosted model be called from outside. Choose another provider to stand in for it.",
  },
  ollama: {
    name: "Ollama",
    baseUrl: "http://localhost:11434/v1",
    needsKey: false,
    keyVariable: "OLLAMA_API_KEY",
    givesSeveral: false,
    hint: "Set OLLAMA_CONTEXT_LENGTH to fit your longest prompt and call.",
  },
  "llama.cpp": {
    name: "llama.cpp",
    baseUrl: "http://localhost:8080/v1",
    needsKey: false,
    keyVariable: "LLAMA_API_KEY",
    hint: "Start llama-server with --jinja and a model whose chat template offers functions.",
  },
  vllm: {
    name: "vLLM",
    baseUrl: "http://localhost:8000/v1",
    needsKey: false,
    keyVariable: "VLLM_API_KEY",
    givesSeveral: true,
    hint: "Start it with --enable-auto-tool-choice and --tool-call-parser.",
  },
};

/** The ports of llama.cpp and vLLM are not here: a proxy to a paid model may listen on either. */
const HOSTS: [RegExp, ProviderId][] = [
  [/(^|\.)(pioneer|fastino)\.ai\.?(:\d+)?$/, "pioneer"],
  [/(^|\.)api\.openai\.com$/, "openai"],
  [/\.(openai|cognitiveservices|services\.ai)\.azure\.com$/, "azure"],
  [/(^|\.)openrouter\.ai$/, "openrouter"],
  [/^api\.groq\.com$/, "groq"],
  [/^generativelanguage\.googleapis\.com$/, "gemini"],
  [/^api\.anthropic\.com$/, "anthropic"],
  [/^services\.dograh\.com$/, "dograh"],
  [/:11434$/, "ollama"],
];

export function providerAt(baseUrl: string): ProviderId | undefined {
  const { host } = new URL(baseUrl);
  return HOSTS.find(([pattern]) => pattern.test(host))?.[1];
}

/** Dograh's names for its hosted models, such as "default", mean other models anywhere else. */
export function knownName(model: string, provider: string | undefined): string {
  return provider === "dograh" ? `dograh/${model}` : model;
}
