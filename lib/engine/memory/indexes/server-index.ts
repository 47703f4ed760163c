import { z } from "zod";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { rootCause } from "@/lib/engine/models/errors";
import { type FixIndex, IndexError, type Point } from "./fix-index";

export const VECTORS = { size: 384, distance: "Cosine" } as const;
const HITS = 32;

export type Connection = { url: URL; apiKey: string | undefined; collection: string; timeoutMs: number };

type Match = { key: string; match: { value: string } };

/** What differs between vector servers. Replies are checked here, so an adapter passes them on as they come. */
export type VectorServer = {
  /** Creates the collection if it is missing, and counts its points. */
  open(): Promise<unknown>;
  upsert(points: (Omit<Point, "vector"> & { vector: number[] })[]): Promise<unknown>;
  search(vector: number[], filter: { must: Match[]; must_not: Match[] }, limit: number): Promise<unknown>;
};

const countSchema = z.object({ count: z.number() });
const writtenSchema = z.object({ status: z.string().regex(/^completed$/i) });
// Actian may send a payload as JSON text.
const payloadSchema = z.preprocess(
  (payload) => (typeof payload === "string" ? jsonOrUndefined(payload) : payload),
  z.object({ shape: z.string() }),
);
const hitsSchema = z.array(z.object({ score: z.number(), payload: payloadSchema }));

export function serverIndex(title: string, { url, collection }: Connection, server: VectorServer): FixIndex {
  async function checked<T>(reply: Promise<unknown>, schema: z.ZodType<T>): Promise<T> {
    try {
      return schema.parse(await reply);
    } catch (error) {
      const why = error instanceof z.ZodError ? "its reply could not be read" : rootCause(error);
      throw new IndexError(`${title} at ${url.host} is not available (${why}).`, { cause: error });
    }
  }

  return {
    name: `${title} ${url.origin}${url.pathname} ${collection}`,
    open: async () => ({ isEmpty: (await checked(server.open(), countSchema)).count === 0 }),
    async upsert(points) {
      await checked(server.upsert(points.map((point) => ({ ...point, vector: [...point.vector] }))), writtenSchema);
    },
    // Thousands of points can share one vector, so each search leaves out the shapes already found.
    async nearest(vector, family, limit) {
      const found = new Map<string, number>();
      const is = (key: string, value: string): Match => ({ key, match: { value } });
      for (let round = 0; round < limit && found.size < limit; round++) {
        const filter = { must: [is("family", family)], must_not: [...found.keys()].map((shape) => is("shape", shape)) };
        const hits = await checked(server.search([...vector], filter, HITS), hitsSchema);
        for (const { payload, score } of hits) found.set(payload.shape, score);
        if (hits.length < HITS) break;
      }
      return [...found].slice(0, limit).map(([shape, similarity]) => ({ shape, similarity }));
    },
  };
}
