import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { z } from "zod";
import { parseJson } from "@/lib/base/parse-json";
import { Denial, explain, isDenial } from "@/lib/base/refusal";
import { textOf } from "@/lib/base/source-file";
import { formatNumber } from "@/lib/base/wording";

/** A request, with its address parsed and the client that it came from. */
export type Asked = { request: IncomingMessage; url: URL; address: string };

export type Answer = { status: number; json?: unknown; words?: string; headers?: OutgoingHttpHeaders };

export const ERROR_CODES: Record<number, string> = {
  400: "invalid",
  401: "unauthenticated",
  403: "forbidden",
  404: "not_found",
  405: "method_not_allowed",
  409: "refused",
  413: "too_large",
  421: "unknown_host",
  429: "rate_limited",
  500: "internal",
  503: "unavailable",
};

const STATUS_BY_NAME: Record<string, number> = {
  Refusal: 409,
  InputError: 400,
  BudgetError: 409,
  ModelError: 503,
  StorageError: 503,
};

export const wantsPage = ({ headers }: IncomingMessage): boolean => headers.accept?.includes("text/html") ?? false;

/** A person who opened a page is told in words, and a program in JSON. */
export function answerTo(error: unknown, request: IncomingMessage): Answer {
  const { status, headers } = isDenial(error)
    ? error
    : { status: (error instanceof Error && STATUS_BY_NAME[error.name]) || 500, headers: {} };
  const message = explain(error);
  if (wantsPage(request) && !request.url?.startsWith("/api/")) return { status, headers, words: message };
  return { status, headers, json: { error: { code: ERROR_CODES[status], message } } };
}

export function send(response: ServerResponse, { status, json, words, headers }: Answer): void {
  const body = words ?? JSON.stringify(json);
  const type = body && { "Content-Type": words ? "text/plain; charset=utf-8" : "application/json" };
  response.writeHead(status, { "Cache-Control": "no-store", ...type, ...headers }).end(body);
}

async function readBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  const tooLarge = new Denial(413, `The body can be ${formatNumber(limit)} bytes at most.`);
  if (Number(request.headers["content-length"]) > limit) throw tooLarge;
  const pieces: Buffer[] = [];
  let size = 0;
  // Destroying the request would drop the connection before the refusal is sent.
  for await (const piece of request.iterator({ destroyOnReturn: false })) {
    size += piece.length;
    if (size > limit) break;
    pieces.push(piece);
  }
  if (size <= limit) return Buffer.concat(pieces);
  request.resume();
  throw tooLarge;
}

export async function readJson(request: IncomingMessage, limit: number): Promise<unknown> {
  return parseJson(textOf({ name: "The body", bytes: await readBody(request, limit) }), "The body");
}

export function valid<Value>(
  schema: z.ZodType<Value>,
  input: unknown,
  word: (issue: z.core.$ZodIssue) => string,
): Value {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  throw new Denial(400, parsed.error.issues.slice(0, 5).map(word).join(" "));
}

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;
