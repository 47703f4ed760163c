import { loadLlama, startLlama } from "@/lib/engine/models/built-in/load-llama";
import { BUILT_IN_MODEL, modelFile } from "@/lib/engine/models/built-in/model-file";
import { Sampler } from "@/lib/engine/models/built-in/sampler";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { jsonIn } from "@/lib/engine/models/json-in";
import type { ModelSettings } from "@/lib/engine/models/settings";

/** The model repeats the schema unless its answer is begun for it. */
const OPENING = '{"turns":[{"turn":0,"reasoning":"';

/** Regraft runs the built-in model only as an agent. Here it gets the judge's own prompt, and its likeliest words. */
export async function builtInJudge(settings: ModelSettings): Promise<ChatModel & { close(): Promise<void> }> {
  const watch = { onProgress: () => {}, signal: new AbortController().signal };
  const model = await loadLlama(await startLlama(), await modelFile(settings, BUILT_IN_MODEL, watch), watch.onProgress);
  return {
    name: settings.localModel ?? BUILT_IN_MODEL.name,
    concurrency: 1,
    close: () => model.close(),
    async complete({ messages }, signal = watch.signal) {
      const turns = messages.flatMap((message) =>
        "content" in message && message.role !== "tool" ? { role: message.role, text: message.content } : [],
      );
      const sampler = new Sampler(model, { temperature: 0, random: () => 0.5, signal });
      const written = await sampler.write({ turns, opening: OPENING }, (text) => jsonIn(OPENING + text).length > 0);
      return { text: OPENING + written, calls: [] };
    },
  };
}
