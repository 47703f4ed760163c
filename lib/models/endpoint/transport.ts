import type { APIError, OpenAI } from "openai";
import type { Budget } from "../budget";
import { rootCause } from "../root-cause";
import { problemOf } from "./problem";
import type { RequestBody } from "./quirks";
import { type Attempt, readReply } from "./read-reply";

type Endpoint = { baseUrl: string; apiKey?: string; timeoutSeconds: number };

export type Transport = {
  /** For messages: without any credentials or query that the base URL holds. */
  address: string;
  /** Sends one request, once. Rejects only with `BudgetError` or the signal's reason. */
  send(body: RequestBody, signal: AbortSignal): Promise<Attempt>;
};

export function createTransport(endpoint: Endpoint, budget: Budget): Transport {
  const { origin, pathname } = new URL(endpoint.baseUrl);
  let connecting: Promise<OpenAI> | undefined;

  async function send(body: RequestBody, signal: AbortSignal): Promise<Attempt> {
    connecting ??= createClient(endpoint, origin + pathname);
    const client = await connecting;
    signal.throwIfAborted();
    budget.spend();
    // The client's own timeout stops at the headers, and would wait for ever on a stalled body.
    const deadline = AbortSignal.timeout(endpoint.timeoutSeconds * 1000);
    try {
      const reply = await client.post("/chat/completions", { body, signal: AbortSignal.any([signal, deadline]) });
      return readReply(reply, endpoint.apiKey);
    } catch (error) {
      signal.throwIfAborted();
      if (deadline.aborted) {
        return { problem: { kind: "timeout", cause: `did not answer in ${endpoint.timeoutSeconds} s.`, body: "" } };
      }
      const { status, error: said, headers } = error as APIError;
      if (status) return { problem: problemOf({ status, error: said, headers }, endpoint.apiKey) };
      const cause = error instanceof SyntaxError ? "sent broken JSON." : `could not be reached (${rootCause(error)}).`;
      return { problem: { kind: "passing", cause, body: "" } };
    }
  }

  return { address: origin + pathname.replace(/\/$/, ""), send };
}

async function createClient({ baseUrl, apiKey }: Endpoint, baseURL: string): Promise<OpenAI> {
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
