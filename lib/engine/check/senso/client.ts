import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { timeLimit } from "@/lib/base/signals";
import { ModelError, type ModelFault, rootCause } from "@/lib/engine/models/errors";
import type { SensoSettings } from "./settings";

const DEFAULT_BASE_URL = "https://apiv2.senso.ai/api/v1";
const DEFAULT_TIMEOUT_SECONDS = 30;
const TRIES_WHEN_BUSY = 3;
const LONGEST_WAIT_SECONDS = 10;

/** `status` is null when no answer came. */
export class SensoError extends ModelError {
  constructor(
    fault: ModelFault,
    message: string,
    readonly status: number | null,
  ) {
    super(fault, message);
  }
}

type SensoRequest = { method: "GET" | "POST" | "PUT"; path: string; body?: unknown; signal?: AbortSignal };

type Answer = { status: number; body: unknown; retryAfter: number };

const problemSchema = z.object({
  message: z.string().optional(),
  errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
});

async function send(settings: SensoSettings, { method, path, body, signal }: SensoRequest): Promise<Answer> {
  const limit = timeLimit((settings.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000, signal);
  try {
    const response = await fetch((settings.baseUrl ?? DEFAULT_BASE_URL).replace(/\/+$/, "") + path, {
      method,
      // A check is no customer's question, so it stays out of the organisation's report of gaps.
      headers: { "X-API-Key": settings.apiKey, "X-Senso-Signals": "off", "Content-Type": "application/json" },
      body: body === undefined ? undefined : JSON.stringify(body),
      // A redirect would carry the key to wherever it points.
      redirect: "manual",
      signal: limit,
    });
    const retryAfter = Number.parseFloat(response.headers.get("retry-after") ?? "");
    return { status: response.status, body: jsonOrUndefined(await response.text()), retryAfter };
  } catch (error) {
    signal?.throwIfAborted();
    const cause = limit.aborted ? "it did not answer in time" : rootCause(error);
    throw new SensoError("request", `Senso could not be reached (${cause}).`, null);
  }
}

function errorFor({ status, body }: Answer, { apiKey }: SensoSettings): SensoError {
  const error = (fault: ModelFault, message: string): SensoError =>
    new SensoError(fault, message.replaceAll(apiKey, "…").slice(0, 400), status);
  if (status === 401) return error("settings", "Senso refused the API key. Check it, or make a new one.");
  if (status === 402) return error("outage", "Senso is out of credits, or at its spending limit.");
  if (status === 403) return error("settings", "The Senso API key may not do this. Check its scope and your plan.");
  if (status < 400 || (status === 404 && body === undefined)) {
    return error(
      "settings",
      `Senso's API is not at that address (HTTP ${status}). The usual one is ${DEFAULT_BASE_URL}.`,
    );
  }
  const problem = problemSchema.safeParse(body).data;
  const cause = problem?.errors?.map(({ field, message }) => `${field}: ${message}`).join("; ") ?? problem?.message;
  const isOfScope = problem?.errors?.some(({ field }) => field.startsWith("content_ids"));
  return error(isOfScope ? "settings" : "request", `Senso answered HTTP ${status}${cause ? ` (${cause})` : ""}.`);
}

/** Only "too many requests" is tried again, since any other request may already have been charged. */
export async function askSenso<T>(settings: SensoSettings, request: SensoRequest, schema: z.ZodType<T>): Promise<T> {
  let answer = await send(settings, request);
  for (let tries = 1; answer.status === 429 && tries < TRIES_WHEN_BUSY; tries++) {
    const seconds = answer.retryAfter >= 0 ? answer.retryAfter : tries;
    if (seconds > LONGEST_WAIT_SECONDS) break;
    await sleep(seconds * 1000, undefined, { signal: request.signal });
    answer = await send(settings, request);
  }
  if (answer.status >= 300) throw errorFor(answer, settings);
  const read = schema.safeParse(answer.body);
  if (!read.success) throw new SensoError("request", "Senso's answer could not be read.", answer.status);
  return read.data;
}
