import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer, text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { answerUpload } from "./dograh-documents";
import { searchChunks } from "./dograh-search";
import { type FakeAgent, masked, publishDraft, type Reply, saveDraft, shownWorkflow } from "./dograh-store";

export const DOGRAH_KEY = "dgr_key_of_the_stand_in";

type Data = Record<string, unknown>;
export type FakeRun = { id: number; workflow_id: number; created_at: string; is_completed: boolean } & Data;
type Seen = { method: string; path: string; headers: IncomingHttpHeaders; body: Data };
type Filter = { attribute: string; type?: string; value: { from?: string; to?: string; status?: string } };

/** `drop` cuts the connection before the request has any effect, and `lose_reply` after. */
type Interference = "drop" | "lose_reply" | Reply | undefined;

export type FakeDograh = {
  url: string;
  version: string;
  agents: Map<number, FakeAgent>;
  runs: Map<number, FakeRun>;
  tools: Data[];
  documents: Data[];
  /** The storage host's files, by key. */
  files: Map<string, string | Buffer>;
  /** What becomes of an upload. */
  processing: "works" | "fails" | "stalls";
  requests: Seen[];
  storageRequests: IncomingHttpHeaders[];
  mostAtOnce: number;
  interfere(request: Seen): Interference | Promise<Interference>;
  addDocument(id: string, filename: string, content: string, mode?: "chunked" | "full_document"): void;
  close(): Promise<void>;
};

export async function listen(listener: RequestListener): Promise<{ url: string; close(): Promise<void> }> {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** A Dograh on loopback with the endpoints that Regraft uses, and a storage host beside it. */
export async function startFakeDograh(latencyMs = 0): Promise<FakeDograh> {
  let atOnce = 0;
  const storage = await listen(async (request, response) => {
    fake.storageRequests.push(request.headers);
    const key = decodeURIComponent(request.url?.split("?")[0]?.slice(1) ?? "");
    if (request.method === "PUT") {
      const sent = await buffer(request).catch(() => null);
      if (sent) fake.files.set(key, sent);
      return void response.end();
    }
    const file = fake.files.get(key);
    if (file === undefined) return void response.writeHead(404).end();
    const bytes = Buffer.from(file);
    const from = /^bytes=(\d+)-$/.exec(request.headers.range ?? "")?.[1];
    const part = from && { "content-range": `bytes ${from}-${bytes.length - 1}/${bytes.length}` };
    const body = bytes.subarray(Number(from ?? 0));
    response
      .writeHead(from ? 206 : 200, { "accept-ranges": "bytes", "content-length": body.length, ...part })
      .end(body);
  });
  const api = await listen(async (request, response) => {
    const { method = "", url: path = "", headers } = request;
    const seen = { method, path, headers, body: JSON.parse((await text(request)) || "{}") };
    fake.requests.push(seen);
    fake.mostAtOnce = Math.max(fake.mostAtOnce, ++atOnce);
    if (latencyMs > 0) await setTimeout(latencyMs);
    const interference = await fake.interfere(seen);
    atOnce--;
    if (interference === "drop") return void request.socket.destroy();
    const [status, body] = Array.isArray(interference) ? interference : answer(fake, seen, storage.url);
    if (interference === "lose_reply") return void request.socket.destroy();
    response.writeHead(status, status === 307 ? { location: String(body) } : {});
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  const fake: FakeDograh = {
    url: api.url,
    version: "1.45.0",
    agents: new Map(),
    runs: new Map(),
    tools: [],
    documents: [],
    files: new Map(),
    processing: "works",
    requests: [],
    storageRequests: [],
    mostAtOnce: 0,
    interfere: () => undefined,
    addDocument(document_uuid, filename, content, retrieval_mode = "chunked") {
      const custom_metadata = { s3_key: `knowledge_base/1/${document_uuid}` };
      const file_hash = createHash("sha256").update(content).digest("hex");
      const listed = { document_uuid, filename, file_hash, retrieval_mode, custom_metadata };
      fake.documents.unshift({ ...listed, processing_status: "completed" });
      fake.files.set(custom_metadata.s3_key, content);
    },
    async close() {
      await Promise.all([api.close(), storage.close()]);
      // Text chat runs the draft, calls real tools and fires webhooks, so no test may get away with it.
      if (fake.requests.some(({ path }) => path.includes("/text-chat/"))) throw new Error("Text chat was used.");
    },
  };
  return fake;
}

function answer(fake: FakeDograh, { method, path, headers, body }: Seen, storage: string): Reply {
  const { pathname, searchParams: query } = new URL(path, fake.url);
  const id = Number(/\/(\d+)/.exec(pathname)?.[1]);
  const route = `${method} ${pathname.replace("/api/v1", "").replace(/\/\d+/g, "/N")}`;
  const notFound = (what: string): Reply => [404, { detail: `${what} not found` }];
  if (route === "GET /health") return [200, { status: "ok", version: fake.version }];
  if (headers["x-api-key"] !== DOGRAH_KEY) return [401, { detail: "Invalid or expired API key" }];
  if (Number(query.get("limit")) > 100) return [422, { detail: [] }];
  if (route === "GET /tools/") return [200, fake.tools.filter(({ status }) => status === "active")];
  if (route === "GET /s3/signed-url") {
    return [200, { url: `${storage}/${query.get("key")}?signature=storage-signature`, expires_in: 3600 }];
  }
  if (route === "GET /knowledge-base/documents") {
    const [limit, offset] = [Number(query.get("limit") ?? 100), Number(query.get("offset"))];
    const documents = fake.documents.slice(offset, offset + limit);
    return [200, { documents, total: documents.length, limit, offset }];
  }
  const ofUpload = answerUpload(fake, `${method} ${pathname}`, body, storage);
  if (ofUpload) return ofUpload;
  if (route === "POST /knowledge-base/search") return searchChunks(fake, body);
  if (route === "GET /workflow/fetch") return [200, [...fake.agents].map(([id, agent]) => listed(fake, id, agent))];
  if (route === "GET /workflow/N/runs") return pageOfRuns(fake, id, query);
  if (route === "GET /workflow/N/runs/N") {
    const run = fake.runs.get(Number(pathname.split("/").at(-1)));
    return run ? [200, run] : notFound("Workflow run");
  }
  const agent = fake.agents.get(id);
  if (!agent) return notFound(`Workflow with id ${id}`);
  if (route === "GET /workflow/fetch/N") return shownWorkflow(agent);
  if (route === "GET /workflow/N/versions") {
    return [
      200,
      masked(agent.versions.slice(Number(query.get("offset"))).slice(0, Number(query.get("limit") ?? Infinity))),
    ];
  }
  if (route === "PUT /workflow/N") return saveDraft(agent, body);
  return route === "POST /workflow/N/publish" ? publishDraft(agent) : notFound("Route");
}

function listed(fake: FakeDograh, id: number, { name }: FakeAgent): Data {
  const total_runs = [...fake.runs.values()].filter(({ workflow_id }) => workflow_id === id).length;
  return { id, name, status: "active", total_runs };
}

function pageOfRuns(fake: FakeDograh, agent: number, query: URLSearchParams): Reply {
  const filters: Filter[] = JSON.parse(query.get("filters") ?? "[]");
  const passes = ({ created_at, is_completed }: FakeRun, { attribute, type, value }: Filter): boolean => {
    if (attribute === "status" && type === "radio") return is_completed === (value.status === "completed");
    return type !== "dateRange" || (created_at >= (value.from ?? "") && created_at <= (value.to ?? "9"));
  };
  const all = [...fake.runs.values()]
    .filter((run) => run.workflow_id === agent && filters.every((filter) => passes(run, filter)))
    .sort((a, b) => Number(a.created_at > b.created_at) - Number(a.created_at < b.created_at));
  if (query.get("sort_order") !== "asc") all.reverse();
  const [page, limit] = [Number(query.get("page") ?? 1), Number(query.get("limit") ?? 50)];
  const links = { transcript_public_url: null, recording_public_url: null, public_access_token: null };
  const left = { logs: null, annotations: null, usage_info: null, ...links };
  const runs = all.slice((page - 1) * limit, page * limit).map((run) => ({ ...run, ...left }));
  return [200, { runs, total_count: all.length, page, limit, total_pages: Math.ceil(all.length / limit) }];
}

/** A finished call in which the caller asks one thing and one node answers. */
export function fakeRun(id: number, version: number, question: string, reply: string, node = "pricing"): FakeRun {
  const event = (type: string, payload: object): object => ({ type: `rtf-${type}`, turn: 1, payload });
  const call = { function_name: "prices", tool_call_id: "c1" };
  const realtime_feedback_events = [
    event("user-transcription", { text: question, final: true }),
    event("node-transition", { node_id: node }),
    event("function-call-start", call),
    event("function-call-end", { ...call, result: "{'status': 'done'}" }),
    event("bot-text", { text: reply }),
  ];
  return {
    id,
    workflow_id: 7,
    definition_id: version,
    mode: "textchat",
    created_at: new Date(Date.UTC(2026, 5, 1) + id * 1_000).toISOString(),
    is_completed: true,
    public_access_token: `SECRET-public-${id}`,
    transcript_public_url: `https://dograh.example/api/v1/public/download/workflow/SECRET-public-${id}/transcript`,
    initial_context: {},
    logs: { realtime_feedback_events },
  };
}
