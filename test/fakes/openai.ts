import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { ChatRequest } from "@/lib/engine/models/chat-model";

export type FakeRequest = ChatRequest & { model: string } & Record<string, unknown>;

export type FakeReply =
  | { content?: string | null; tool_calls?: unknown[]; finish_reason?: string; usage?: object }
  | { status: number; body?: unknown; headers?: Record<string, string> };

export type FakeScript = (body: FakeRequest) => FakeReply | Promise<FakeReply>;

export type FakeOpenAi = {
  baseUrl: string;
  /** The body of every request received, in order, and its headers at the same index. */
  requests: FakeRequest[];
  headers: IncomingHttpHeaders[];
  close(): Promise<void>;
};

/** An entry for a scripted reply's `tool_calls`. It has no id, so the client makes one. */
export function fakeCall(name: string, args: Record<string, unknown> = {}): unknown {
  return { type: "function", function: { name, arguments: JSON.stringify(args) } };
}

/** A chat endpoint on loopback that answers from a script. A script that throws gives a 500 with its message. */
export async function startFakeOpenAi(script: FakeScript, host = "127.0.0.1"): Promise<FakeOpenAi> {
  const requests: FakeRequest[] = [];
  const headers: IncomingHttpHeaders[] = [];

  const server = createServer(async (request, response) => {
    let reply: FakeReply;
    try {
      if (!request.url?.startsWith("/v1/chat/completions")) return void response.writeHead(404).end();
      const body = (await json(request)) as FakeRequest;
      requests.push(body);
      headers.push(request.headers);
      reply = await script(body);
    } catch (error) {
      reply = { status: 500, body: { error: { message: String(error) } } };
    }
    const http = "status" in reply ? reply : { status: 200, body: completionOf(reply), headers: {} };
    response.writeHead(http.status, { "content-type": "application/json", ...http.headers });
    response.end(typeof http.body === "string" ? http.body : JSON.stringify(http.body ?? {}));
  });
  await once(server.listen(0, host), "listening");

  return {
    baseUrl: `http://${host}:${(server.address() as AddressInfo).port}/v1`,
    requests,
    headers,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

function completionOf(reply: Exclude<FakeReply, { status: number }>): unknown {
  const { content = null, tool_calls, finish_reason, usage } = reply;
  const message = { role: "assistant", content, tool_calls };
  const finish = finish_reason ?? (tool_calls?.length ? "tool_calls" : "stop");
  return { object: "chat.completion", choices: [{ index: 0, message, finish_reason: finish }], usage };
}
