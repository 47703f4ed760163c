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
  /** What it makes of `n`. Until this is set, it gives one reply without a word, as many servers do. */
  several: "ignored" | "given" | "refused";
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
    const others: FakeReply[] = [];
    try {
      if (!request.url?.startsWith("/v1/chat/completions")) return void response.writeHead(404).end();
      const body = (await json(request)) as FakeRequest;
      requests.push(body);
      headers.push(request.headers);
      const n = body.n ?? 1;
      reply =
        n > 1 && fake.several === "refused"
          ? { status: 400, body: { error: "Only one choice is allowed" } }
          : await script(body);
      while (fake.several === "given" && others.length < n - 1) others.push(await script(body));
    } catch (error) {
      reply = { status: 500, body: { error: { message: String(error) } } };
    }
    const http =
      "status" in reply
        ? reply
        : {
            status: 200,
            body: completionOf([reply, ...others.flatMap((each) => ("status" in each ? [] : each))]),
            headers: {},
          };
    response.writeHead(http.status, { "content-type": "application/json", ...http.headers });
    response.end(typeof http.body === "string" ? http.body : JSON.stringify(http.body ?? {}));
  });
  await once(server.listen(0, host), "listening");

  const fake: FakeOpenAi = {
    several: "ignored",
    baseUrl: `http://${host}:${(server.address() as AddressInfo).port}/v1`,
    requests,
    headers,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return fake;
}

type LocalServer = {
  /** In tokens. What does not fit is cut as Ollama cuts it: the oldest messages first, and then to the length. */
  context?: number;
  dropsFunctions?: boolean;
  charactersPerToken?: number;
};

/** Puts a script behind a server that counts tokens, and leaves parts of a request out without a word. */
export function onLocalServer(script: FakeScript, server: LocalServer): FakeScript {
  const { context = Infinity, dropsFunctions = false, charactersPerToken = 4 } = server;
  return async (request) => {
    const tools = dropsFunctions ? undefined : request.tools;
    const messages = [...request.messages];
    const size = (): number => Math.ceil(JSON.stringify([tools, messages]).length / charactersPerToken);
    while (size() > context && messages.length > 2) messages.splice(1, 1);
    const reply = await script({ ...request, tools, messages });
    return { ...reply, usage: { prompt_tokens: Math.min(size(), context), completion_tokens: 1 } };
  };
}

function completionOf(replies: Exclude<FakeReply, { status: number }>[]): unknown {
  const choices = replies.map(({ content = null, tool_calls, finish_reason }, index) => ({
    index,
    message: { role: "assistant", content, tool_calls },
    finish_reason: finish_reason ?? (tool_calls?.length ? "tool_calls" : "stop"),
  }));
  return { object: "chat.completion", choices, usage: replies[0]?.usage };
}
