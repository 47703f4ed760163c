import type { APIError, OpenAI } from "openai";
import { timeLimit } from "@/lib/base/signals";
import { rootCause } from "@/lib/engine/models/errors";
import type { Endpoint } from "./endpoint";
import type { Meter } from "./meter";
import { problemOf } from "./problem";
import { type RequestBody, wireBody } from "./quirks";
import { type Attempt, readReply } from "./read-reply";
import { readUsage, type Usage } from "./read-usage";

export type Transport = {
  /** For messages: without any credentials or query that the base URL holds. */
  address: string;
  /** Sends one request, once. Rejects only with `BudgetError` or the signal's reason. */
  send(body: RequestBody, meter: Meter, signal: AbortSignal): Promise<Attempt>;
};

/** `usage` is left out when the endpoint may have done the work and did not say how much. */
type Exchange = { attempt: Attempt; usage?: Usage | "none" };

const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|Connect Timeout|certificate|bad port/;

export function createTransport(endpoint: Endpoint & { baseUrl: string }): Transport {
  const { origin, pathname } = new URL(endpoint.baseUrl);
  const { apiKey, provider, timeoutSeconds } = endpoint;
  let connecting: Promise<OpenAI> | undefined;

  async function exchange(client: OpenAI, body: RequestBody, cancel: AbortSignal): Promise<Exchange> {
    // The client's own timeout stops at the headers, and would wait for ever on a stalled body.
    const signal = timeLimit(timeoutSeconds * 1000, cancel);
    const unreachable = (kind: "timeout" | "passing", cause: string): Attempt => ({
      problem: { kind, cause, body: "", obstacle: "unreachable" },
    });
    try {
      const reply = await client.post("/chat/completions", { body: wireBody(body), signal });
      const usage = readUsage(reply, provider);
      const attempt = { ...readReply(reply, apiKey), counted: usage?.inputTokens };
      return { attempt, usage: usage ?? ("problem" in attempt ? "none" : undefined) };
    } catch (error) {
      cancel.throwIfAborted();
      if (signal.aborted) return { attempt: unreachable("timeout", `did not answer in ${timeoutSeconds} s.`) };
      const { status, error: said, headers } = error as APIError;
      if (status) return { attempt: { problem: problemOf({ status, error: said, headers }, apiKey) }, usage: "none" };
      const cause = error instanceof SyntaxError ? "sent broken JSON." : `could not be reached (${rootCause(error)}).`;
      return { attempt: unreachable("passing", cause), usage: NEVER_CONNECTED.test(cause) ? "none" : undefined };
    }
  }

  async function send(body: RequestBody, meter: Meter, signal: AbortSignal): Promise<Attempt> {
    connecting ??= createClient(endpoint, origin + pathname);
    const client = await connecting;
    signal.throwIfAborted();
    const settle = await meter.reserve(body);
    let ended: Exchange | undefined;
    try {
      ended = await exchange(client, body, signal);
      return ended.attempt;
    } finally {
      settle(ended?.usage, ended && "reply" in ended.attempt ? ended.attempt.reply : undefined);
    }
  }

  return { address: origin + pathname.replace(/\/$/, ""), send };
}

async function createClient({ baseUrl, apiKey }: Endpoint & { baseUrl: string }, baseURL: string): Promise<OpenAI> {
  const { OpenAI } = await import("openai");

  class Client extends OpenAI {
    /** The client keeps only `body.error`, which many providers do not use. */
    protected override makeStatusError(
      status: number,
      body: object,
      text: string | undefined,
      headers: Headers,
    ): APIError {
      return super.makeStatusError(status, { error: body ?? text }, undefined, headers);
    }
  }

  return new Client({
    baseURL,
    defaultQuery: Object.fromEntries(new URL(baseUrl).searchParams),
    // The client insists on a key. A null header stops the stand-in from being sent.
    apiKey: apiKey || "none",
    adminAPIKey: null,
    defaultHeaders: apiKey ? {} : { Authorization: null },
    maxRetries: 0,
    logLevel: "off",
  });
}
