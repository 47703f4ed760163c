import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text as textOf } from "node:stream/consumers";
import { z } from "zod";

const KEY = "tgr_test";

const searchBody = z
  .strictObject({
    query: z.string().refine((query) => query !== "" && [...query].length <= 2000),
    max_results: z.number().int().min(1).max(20).default(5),
    content_ids: z.array(z.guid()).default([]),
    require_scoped_ids: z.boolean().optional(),
    search_type: z.enum(["hybrid", "lexical", "vector"]).optional(),
  })
  .refine((body) => !body.require_scoped_ids || body.content_ids.length > 0, { path: ["content_ids"] });

const wordsOf = (text) => text.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
const problem = (status, message) => ({ status, body: { status, message } });

/**
 * Senso's search and ingestion on loopback, built from its published contract. `override` may answer a request first,
 * with `{ status, body, headers }`, "hang" or "drop".
 */
export async function startFakeSenso(override = (_request) => undefined) {
  const requests = [];
  const contents = [];

  function add(title, text, status = "complete") {
    const content = { id: randomUUID(), node: randomUUID(), version: randomUUID(), title, text, status };
    contents.push(content);
    return content;
  }

  function search(body) {
    const { data, error } = searchBody.safeParse(body);
    if (error) {
      const errors = error.issues.map(({ path, message }) => ({ field: path.join("."), message }));
      return { status: 400, body: { status: 400, errors } };
    }
    const asked = wordsOf(data.query);
    const results = contents
      .filter(({ id, status }) => status === "complete" && (!data.require_scoped_ids || data.content_ids.includes(id)))
      .flatMap(({ id, node, version, title, text }) =>
        text.split("\n\n").map((chunk, index) => ({
          content_chunk_id: `${version}-${index}`,
          content_id: id,
          kb_node_id: node,
          version_id: version,
          chunk_index: index,
          chunk_text: chunk,
          score: asked.filter((word) => wordsOf(chunk).includes(word)).length / asked.length,
          title,
        })),
      )
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, data.max_results)
      .map((result, index) => ({ ...result, rank: index + 1 }));
    const answer = "It is probably **$1**.";
    return { status: 200, body: { query: data.query, answer, total_results: results.length, results } };
  }

  function answer({ method, path, body, headers }) {
    const [, node, raw] = /^\/api\/v1\/org\/kb\/nodes\/([^/]+)(\/raw)?$/.exec(path) ?? [];
    const route = `${method} ${node ? `node${raw ?? ""}` : path}`;
    if (!["POST /api/v1/org/search", "POST /api/v1/org/kb/raw", "GET node", "PUT node/raw"].includes(route))
      return { status: 404, body: "404 page not found" };
    if (headers["x-api-key"] !== KEY) return problem(401, "Invalid API key");
    if (path.endsWith("/search")) return search(body);
    if (!node) {
      if (contents.some(({ text }) => text === body.text)) return problem(409, "Duplicate content");
      const { id, node: created } = add(body.title, body.text, "pending");
      return { status: 202, body: { id, kb_node_id: created, processing_status: "pending" } };
    }
    const content = contents.find((each) => each.node === node);
    if (!content) return problem(404, "Node not found");
    if (raw) Object.assign(content, body, { version: randomUUID(), status: "pending" });
    else content.status = { pending: "processing", processing: "complete" }[content.status] ?? content.status;
    return { status: 200, body: { content: { processing_status: content.status } } };
  }

  const server = createServer(async (incoming, response) => {
    const sent = await textOf(incoming);
    const { method, url: path, headers } = incoming;
    const request = { method, path, headers, body: sent ? JSON.parse(sent) : undefined };
    requests.push(request);
    const reply = override(request) ?? answer(request);
    if (reply === "drop") response.destroy();
    if (typeof reply === "string") return;
    response.writeHead(reply.status, reply.headers);
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    settings: { apiKey: KEY, baseUrl: `http://127.0.0.1:${Object(server.address()).port}/api/v1` },
    requests,
    contents,
    add,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
