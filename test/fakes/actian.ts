import { create, type FakeVectorServer, failure, search, startVectorServer, success, upsert } from "./vector-server";

/** Actian VectorAI DB's REST API: collections that a restart closes, capitalised statuses, payloads as JSON text. */
export function startFakeActian(token: string): Promise<FakeVectorServer> {
  return startVectorServer((request, collections) => {
    const { route, name, body, headers } = request;
    if (headers.authorization !== `Bearer ${token}`) return failure(401, "Unauthorized");
    if (route === "GET /exists") return success({ exists: collections.has(name) });
    if (route === "PUT") return create(collections, request);
    const collection = collections.get(name);
    if (collection && route === "POST /open") {
      if (collection.isOpen) return failure(409, "Collection is already open");
      collection.isOpen = true;
      return success(true);
    }
    if (!collection?.isOpen) return failure(404, `Collection not found: ${name}`);
    switch (route) {
      case "PUT /points":
        return upsert(collection, body.points, "Completed");
      case "POST /points/count":
        return success({ count: collection.points.size });
      case "POST /points/search":
        return success(
          search(collection, body.vector, body).map((hit) => ({ ...hit, payload: JSON.stringify(hit.payload) })),
        );
      default:
        return failure(501, "Not implemented");
    }
  });
}
