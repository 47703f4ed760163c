import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { validate as isUuid } from "uuid";

type StoredPoint = { id: string; vector: number[]; payload: Record<string, unknown> };
type Match = { key: string; match: { value: unknown } };
type Filter = { must?: Match[]; must_not?: Match[] };

export type Body = {
  vectors: { size: number };
  points: StoredPoint[];
  vector: number[];
  query: number[];
  filter?: Filter;
  limit: number;
  with_payload?: boolean;
  field_name: string;
};

export type Collection = { size: number; points: Map<string, StoredPoint>; isOpen: boolean; indexedKeys: string[] };
export type Reply = [status: number, body: unknown];

/** `route` is the method and what follows the collection's name, such as "PUT /points". */
export type Request = { route: string; name: string; waits: boolean; body: Body; headers: IncomingHttpHeaders };

export type FakeVectorServer = {
  url: string;
  collections: Map<string, Collection>;
  /** `refusing` answers every request with 503, and `hanging` answers none. */
  state: "up" | "refusing" | "hanging";
  close(): Promise<void>;
};

export const success = (result: unknown): Reply => [200, { status: "ok", time: 0, result }];
export const failure = (status: number, error: string): Reply => [status, { status: { error }, time: 0 }];

/** What Qdrant and Actian VectorAI DB have in common, on loopback. */
export async function startVectorServer(
  handle: (request: Request, collections: Map<string, Collection>) => Reply,
): Promise<FakeVectorServer> {
  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || "{}");
    if (fake.state === "hanging") return;
    const url = new URL(request.url ?? "", fake.url);
    const [, name = "", rest = ""] = /^\/collections\/([^/]+)(.*)$/.exec(url.pathname) ?? [];
    const [route, waits] = [`${request.method} ${rest}`.trim(), url.searchParams.get("wait") === "true"];
    const [status, reply] =
      fake.state === "up"
        ? handle({ route, name, waits, body, headers: request.headers }, fake.collections)
        : failure(503, "Service unavailable");
    const isText = typeof reply === "string";
    response.writeHead(status, { "content-type": isText ? "text/plain" : "application/json" });
    response.end(isText ? reply : JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const fake: FakeVectorServer = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    collections: new Map(),
    state: "up",
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return fake;
}

export function create(collections: Map<string, Collection>, { name, body }: Request): Reply {
  if (collections.has(name)) return failure(409, `Collection already exists: ${name}`);
  collections.set(name, { size: body.vectors.size, points: new Map(), isOpen: true, indexedKeys: [] });
  return success(true);
}

export function upsert(collection: Collection, points: StoredPoint[], status: string): Reply {
  if (points.some(({ id }) => !isUuid(id))) return failure(400, "Not a valid point ID");
  if (points.some(({ vector }) => vector.length !== collection.size)) return failure(400, "Dimension mismatch");
  for (const point of points) collection.points.set(point.id, point);
  return success({ operation_id: 0, status });
}

export function search(
  { points }: Collection,
  wanted: number[],
  { filter, limit }: Body,
): Omit<StoredPoint & { score: number }, "vector">[] {
  const dot = (a: number[], b: number[]): number => a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);
  return [...points.values()]
    .filter(({ payload }) => {
      const holds = ({ key, match }: Match): boolean => payload[key] === match.value;
      return (filter?.must ?? []).every(holds) && !filter?.must_not?.some(holds);
    })
    .map(({ vector, ...point }) => ({
      ...point,
      score: dot(wanted, vector) / Math.sqrt(dot(wanted, wanted) * dot(vector, vector)),
    }))
    .sort((a, b) => b.score - a.score)
    .slice(0, limit);
}
