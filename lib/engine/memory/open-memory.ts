import { required } from "@/lib/base/invariant";
import type { Embedder } from "@/lib/engine/models/embeddings/embedder";
import { ModelError } from "@/lib/engine/models/errors";
import type { Brief } from "@/lib/engine/propose/brief";
import { catchUp, isCurrent } from "./catch-up";
import type { FixFilter, FixStore } from "./fix-store";
import { IndexError, type Neighbour } from "./indexes/fix-index";
import { type IndexSettings, openIndex } from "./indexes/open-index";
import { type Recalled, recallFrom } from "./recall";
import { type RepairSource, type Replayed, rememberCandidates } from "./remember";
import { describeSignature, familyOf, shapeFromKey, shapeKey, shapeOf } from "./shape";

const NEAREST_SHAPES = 8;

/** `unavailable`: there is no embedding model, so nothing is recalled. `index_down`: recall read the rows instead. */
export type MemoryNotice = { kind: "unavailable" | "index_down"; message: string };

/** The memory as one repair uses it. Neither method rejects for a missing model or an index that is down. */
export type RepairMemory = {
  recall(brief: Brief): Promise<Recalled & { notice?: MemoryNotice }>;
  remember(brief: Brief, replayed: Replayed): Promise<void>;
};

export type Memory = {
  forRepair(source: RepairSource, heeds?: FixFilter): RepairMemory;
  /** Embeds and indexes all that is due, which after a switch of index is everything. Resolves to what stopped it. */
  catchUp(): Promise<MemoryNotice | null>;
};

/** Opening is free: nothing is loaded or contacted until it is needed. */
export function openMemory(store: FixStore, embedder: Embedder, settings?: IndexSettings): Memory {
  const index = openIndex(store, settings);
  const vectors = new Map<string, Float32Array>();

  async function vectorOf(shape: string): Promise<Float32Array> {
    const text = describeSignature(shapeFromKey(shape));
    const vector = vectors.get(text) ?? required((await embedder.embed([text]))[0], "a vector");
    vectors.set(text, vector);
    return vector;
  }

  /** A repair never waits for a rebuild: while the index is far behind, there are no neighbours. */
  async function neighboursOf(brief: Brief): Promise<Neighbour[]> {
    const shape = shapeOf(brief);
    const vector = await vectorOf(shapeKey(shape));
    // Before the first patch is kept, a server has no collection to search.
    if ((await store.findFixes({}, 1)).length === 0) return [];
    const isReady = (await isCurrent(store, index)) || (await catchUp(store, index, vectorOf, 1));
    return isReady ? index.nearest(vector, familyOf(shape), NEAREST_SHAPES) : [];
  }

  const sync = (mostBatches: number): Promise<MemoryNotice | null> =>
    catchUp(store, index, vectorOf, mostBatches).then(() => null, noticeOf);

  return {
    catchUp: () => sync(Number.POSITIVE_INFINITY),
    forRepair: (source, heeds) => ({
      async recall(brief) {
        const recalling = { repairId: source.repairId, heeds };
        const found = await neighboursOf(brief).catch(noticeOf);
        if (Array.isArray(found)) return recallFrom(store, recalling, brief, found);
        if (found.kind === "unavailable") return { candidate: null, lessons: [], notice: found };
        return { ...(await recallFrom(store, recalling, brief, [])), notice: found };
      },
      async remember(brief, replayed) {
        await rememberCandidates(store, source, brief, replayed);
        await sync(1);
      },
    }),
  };
}

function noticeOf(error: unknown): MemoryNotice {
  if (error instanceof ModelError) {
    return { kind: "unavailable", message: `Memory is unavailable, so no remembered patch is tried. ${error.message}` };
  }
  if (!(error instanceof IndexError)) throw error;
  return {
    kind: "index_down",
    message: `${error.message} Remembered patches come from the database until it is back.`,
  };
}
