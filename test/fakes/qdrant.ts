import { create, type FakeVectorServer, failure, search, startVectorServer, success, upsert } from "./vector-server";

/** Qdrant's REST API in strict mode, with its defaults: no payload and no waiting unless asked for. */
export function startFakeQdrant(apiKey: string): Promise<FakeVectorServer> {
  return startVectorServer((request, collections) => {
    const { route, name, waits, body, headers } = request;
    if (headers["api-key"] !== apiKey) return [401, "Invalid API key or JWT"];
    if (route === "GET /exists") return success({ exists: collections.has(name) });
    if (route === "PUT") return create(collections, request);
    const collection = collections.get(name);
    if (!collection) return failure(404, `Collection \`${name}\` doesn't exist!`);
    switch (route) {
      case "PUT /index":
        collection.indexedKeys.push(body.field_name);
        return success({ operation_id: 0, status: "completed" });
      case "PUT /points":
        return upsert(collection, body.points, waits ? "completed" : "acknowledged");
      case "POST /points/count":
        return success({ count: collection.points.size });
      case "POST /points/query": {
        const conditions = Object.values(body.filter ?? {}).flat();
        const unindexed = conditions.find(({ key }) => !collection.indexedKeys.includes(key));
        if (unindexed) return failure(400, `Index required but not found for "${unindexed.key}"`);
        const hits = search(collection, body.query, body);
        return success({ points: hits.map((hit) => (body.with_payload ? hit : { ...hit, payload: null })) });
      }
      default:
        return failure(404, "Not found");
    }
  });
}
