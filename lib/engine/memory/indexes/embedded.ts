import type { FixStore } from "@/lib/engine/memory/fix-store";
import { similarity } from "@/lib/engine/models/embeddings/embedder";
import type { FixIndex } from "./fix-index";

/** The rows are the points. All points of a shape share one vector, so it is kept once. */
export function embeddedIndex(store: FixStore): FixIndex {
  return {
    name: "embedded",
    open: async () => ({ isEmpty: (await store.findVectors({})).length === 0 }),
    async upsert(points) {
      for (const { vector, payload } of new Map(points.map((point) => [point.payload.shape, point])).values()) {
        const bytes = new Uint8Array(Float32Array.from(vector).buffer);
        await store.saveVector({ shape: payload.shape, family: payload.family, vector: bytes });
      }
    },
    async nearest(wanted, family, limit) {
      // Copied, since a driver's bytes need not start on a multiple of four.
      const floatsOf = (bytes: Uint8Array): Float32Array => new Float32Array(new Uint8Array(bytes).buffer);
      return (await store.findVectors({ family }))
        .map(({ shape, vector }) => ({ shape, similarity: similarity(wanted, floatsOf(vector)) }))
        .sort((a, b) => b.similarity - a.similarity)
        .slice(0, limit);
    },
  };
}
