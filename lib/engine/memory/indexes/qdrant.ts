import type { QdrantClient } from "@qdrant/js-client-rest";
import { type Connection, VECTORS, type VectorServer } from "./server-index";

/** Qdrant's strict mode refuses a filter on a key that has no index. */
const FILTERED_KEYS = ["family", "shape"];

export function qdrantServer({ url, apiKey, collection, timeoutMs }: Connection): VectorServer {
  let client: Promise<QdrantClient> | undefined;

  async function connect(): Promise<QdrantClient> {
    const { QdrantClient } = await import("@qdrant/js-client-rest");
    // Left to itself, the client drops the address's path and puts port 6333 on every address that has none.
    const port = Number(url.port || (url.protocol === "https:" ? 443 : 80));
    const prefix = url.pathname.replace(/\/$/, "") || undefined;
    return new QdrantClient({ url: url.origin, port, prefix, apiKey, timeout: timeoutMs, checkCompatibility: false });
  }

  async function using<T>(work: (qdrant: QdrantClient) => Promise<T>): Promise<T> {
    client ??= connect();
    return work(await client).catch((error: { status?: number; data?: { status?: { error?: string } } }) => {
      // The error's own message is only the status text.
      throw error.status ? new Error(`HTTP ${error.status} ${error.data?.status?.error ?? ""}`.trim()) : error;
    });
  }

  return {
    open: () =>
      using(async (qdrant) => {
        if (!(await qdrant.collectionExists(collection)).exists) {
          await qdrant.createCollection(collection, { vectors: VECTORS }).catch((error: { status?: number }) => {
            if (error.status !== 409) throw error;
          });
        }
        const counted = await qdrant.count(collection, { exact: true });
        for (const field_name of counted.count === 0 ? FILTERED_KEYS : []) {
          await qdrant.createPayloadIndex(collection, { field_name, field_schema: "keyword", wait: true });
        }
        return counted;
      }),
    upsert: (points) => using((qdrant) => qdrant.upsert(collection, { wait: true, points })),
    search: (query, filter, limit) =>
      using(async (qdrant) => (await qdrant.query(collection, { query, filter, limit, with_payload: true })).points),
  };
}
