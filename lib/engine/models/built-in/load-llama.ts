import { createHash } from "node:crypto";
import { availableParallelism } from "node:os";
import { LRUCache } from "lru-cache";
import type { Llama, LlamaContextSequence, Token } from "node-llama-cpp";
import { required } from "@/lib/base/invariant";
import type { OnProgress } from "@/lib/engine/models/chat-model";
import { ModelError } from "@/lib/engine/models/errors";
import type { ModelSettings } from "@/lib/engine/models/settings";
import type { LanguageModel, Odds } from "./language-model";
import { watchSpareCores } from "./spare-cores";

const LONGEST_CONTEXT = 8192;
/** Replay goes back and forth between a few prompts, and each keeps a slot. A token of room takes 72 KB. */
const SHORT_SLOTS = { sequences: 8, contextSize: 1024 };
const LONG_SLOTS = 2;
const TOKENS_AT_ONCE = 256;
const SAMPLING = { temperature: 1, topK: 40, topP: 1 };

/** Starts the model runner, on the processor unless it is given a kind of graphics card. */
export async function startLlama(gpu: ModelSettings["gpu"] | false = false): Promise<Llama> {
  const { getLlama, LlamaLogLevel, NoBinaryFoundError } = await import("node-llama-cpp");
  try {
    const llama = await getLlama({ gpu, build: "never", progressLogs: false, logLevel: LlamaLogLevel.disabled });
    // Asked for a kind that this system never has, the runner picks another without a word.
    if (!gpu || llama.gpu === gpu) return llama;
    await llama.dispose();
  } catch (error) {
    // It gives this one error for a build that is missing and for one that cannot be loaded.
    if (!gpu || !(error instanceof NoBinaryFoundError)) throw error;
  }
  const message =
    `REGRAFT_GPU is ${gpu}, but the built-in model cannot use ${gpu} here. It needs a graphics card with its driver, ` +
    "and the model runner's build for it, which npm start installs in a clone while REGRAFT_GPU is set. " +
    "Unset REGRAFT_GPU to use the processor.";
  throw new ModelError("settings", message);
}

export async function loadLlama(llama: Llama, modelPath: string, onProgress: OnProgress): Promise<LanguageModel> {
  const model = await llama.loadModel({
    modelPath,
    // The runner rearranges the weights for the processor, so a mapped file would be in memory twice.
    useMmap: false,
    onLoadProgress: (share) => onProgress({ stage: "loading", done: Math.round(share * 100), total: 100 }),
  });
  const threads = Math.min(llama.cpuMathCores, availableParallelism());
  const spareCores = watchSpareCores(threads);
  const contextSize = Math.min(model.trainContextSize, LONGEST_CONTEXT);
  async function openSlots(size: { sequences: number; contextSize: number }): Promise<LlamaContextSequence[]> {
    const context = await model.createContext({ ...size, threads });
    return Array.from({ length: size.sequences }, () => context.getSequence());
  }
  const open: { short?: LlamaContextSequence[]; long?: LlamaContextSequence[] } = {};
  // The odds after given tokens never change. Keeping them makes a repeated try a fresh draw that costs no model time.
  const known = new LRUCache<string, Odds>({ max: 20_000 });

  async function slotFor(tokens: Token[]): Promise<LlamaContextSequence> {
    const kind = tokens.length < SHORT_SLOTS.contextSize ? "short" : "long";
    open[kind] ??= await openSlots(kind === "short" ? SHORT_SLOTS : { sequences: LONG_SLOTS, contextSize });
    const slots = open[kind];
    const slot = pickSlot(slots, tokens);
    slots.push(...slots.splice(slots.indexOf(slot), 1));
    return slot;
  }

  async function evaluate(tokens: Token[], signal?: AbortSignal): Promise<Odds> {
    llama.maxThreads = spareCores();
    const slot = await slotFor(tokens);
    const before = tokens.slice(0, -1);
    await slot.adaptStateToTokens(before, false);
    // A long prompt takes minutes, so it goes in by parts, between which a cancelled request can stop.
    while (before.length - slot.nextTokenIndex > TOKENS_AT_ONCE) {
      await slot.evaluateWithoutGeneratingNewTokens(before.slice(slot.nextTokenIndex).slice(0, TOKENS_AT_ONCE));
      signal?.throwIfAborted();
      llama.maxThreads = spareCores();
    }
    const results = await slot.controlledEvaluate([
      ...before.slice(slot.nextTokenIndex),
      [required(tokens.at(-1), "a prompt"), { generateNext: { probabilities: true, options: SAMPLING } }],
    ]);
    return required(results.at(-1)?.next.probabilities, "the odds of the next token");
  }

  return {
    contextSize,
    tokenize: (text, specialTokens) => model.tokenize(text, specialTokens),
    detokenize: (tokens) => model.detokenize(tokens as Token[]),
    endsTurn: (token) => model.isEogToken(token as Token),
    async next(tokens: number[], signal?: AbortSignal): Promise<Odds> {
      const key = createHash("sha256").update(Uint32Array.from(tokens)).digest("base64");
      const odds = known.get(key) ?? (await evaluate(tokens as Token[], signal));
      known.set(key, odds);
      return odds;
    },
    close: () => model.dispose(),
  };
}

/** The slot that holds most of these tokens, unless using it would throw away more than it saves. Oldest come first. */
function pickSlot(slots: LlamaContextSequence[], tokens: Token[]): LlamaContextSequence {
  const shared = (slot: LlamaContextSequence): number => slot.compareContextTokens(tokens).firstDifferentIndex;
  const worthKeeping = slots.filter((slot) => shared(slot) * 2 > slot.nextTokenIndex);
  return required(worthKeeping.toSorted((a, b) => shared(b) - shared(a))[0] ?? slots[0], "a slot");
}
