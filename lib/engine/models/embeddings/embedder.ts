import { setImmediate } from "node:timers/promises";
import { ModelError, rootCause } from "@/lib/engine/models/errors";
import type { ModelSettings } from "@/lib/engine/models/settings";
import { downloadModel, EMBEDDING_MODEL, modelFolder } from "./model-folder";

export interface Embedder {
  /** One vector of 384 dimensions and length 1 for each text. Rejects with a `ModelError` whose fault is "outage". */
  embed(texts: string[]): Promise<Float32Array[]>;
}

type EmbedOne = (text: string) => Promise<Float32Array>;

/** The model reads 512 tokens at most, so more text than this would only be tokenized and dropped. */
const MAX_CHARACTERS = 4_000;
const RETRY_AFTER_MS = 60_000;

/** One copy of the model serves every job of the process. */
const loaded = new Map<string, Promise<EmbedOne>>();

async function load(folder: string, hubUrl: string | undefined): Promise<EmbedOne> {
  await downloadModel(folder, hubUrl);
  // The command line's build bundles this package. The dashboard's must not.
  const { pipeline } = await import(/* turbopackIgnore: true */ "@huggingface/transformers");
  const extract = await pipeline("feature-extraction", folder, { dtype: "q8", local_files_only: true });
  return async (text) => {
    // The runtime works on this thread and never yields, which would freeze the dashboard during a long list.
    await setImmediate();
    const { data } = await extract(text.slice(0, MAX_CHARACTERS), { pooling: "mean", normalize: true });
    return data as Float32Array;
  };
}

/** Nothing is downloaded or loaded until the first text. After a failure, it fails at once for a minute. */
export function openEmbedder(settings: ModelSettings): Embedder {
  const folder = modelFolder(settings);
  const key = `${folder} ${settings.hubUrl}`;

  function model(): Promise<EmbedOne> {
    const loading =
      loaded.get(key) ??
      load(folder, settings.hubUrl).catch((error: unknown) => {
        setTimeout(() => loaded.delete(key), RETRY_AFTER_MS).unref();
        const message = `The embedding model ${EMBEDDING_MODEL} is not available (${rootCause(error)}).`;
        throw new ModelError("outage", message, { cause: error });
      });
    loaded.set(key, loading);
    return loading;
  }

  return {
    async embed(texts: string[]): Promise<Float32Array[]> {
      const vectors: Float32Array[] = [];
      // One at a time: the model is quantized over a whole batch, so a text's vector would depend on its neighbours.
      for (const text of texts) vectors.push(await (await model())(text));
      return vectors;
    },
  };
}

/** The cosine of two vectors from `embed`. */
export function similarity(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);
}
