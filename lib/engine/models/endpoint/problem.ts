import { z } from "zod";
import type { Obstacle } from "@/lib/engine/models/errors";

/** Why one attempt gave no reply. */
export type Problem = {
  /** Only `passing` and `rate_limit` are worth sending again. `spent` and `settings` end all asking. */
  kind: "passing" | "rate_limit" | "timeout" | "refused" | "spent" | "settings";
  /** Follows the model's name and address in a message. */
  cause: string;
  /** The endpoint's error as text, to search for codes, which every provider nests differently. */
  body: string;
  waitMs?: number;
  obstacle?: Obstacle;
};

export const LONGEST_WAIT_MS = 20_000;
const LONGEST_DETAIL = 300;
const OUT_OF_CREDIT =
  /insufficient_quota|(spend|usage)_limit_(exceeded|reached)|credit_(balance_exhausted|ceiling_reached)|credit balance is too low|out_of_credits|card_required|daily_spend_cap|"quotaId":"[^"]*PerDay/;
const UNKNOWN_MODEL = /model_not_found|model_decommissioned|not a valid model/;
const NO_FUNCTIONS =
  /not support tools|support tool use|--jinja|--enable-auto-tool-choice|tool calling`? is not supported/i;

const errorMessage: z.ZodType<string> = z.lazy(() =>
  z.union([
    z.string(),
    z.object({ error: errorMessage }).transform((body) => body.error),
    z.object({ message: errorMessage }).transform((body) => body.message),
    z.object({ detail: errorMessage }).transform((body) => body.detail),
    z.tuple([errorMessage], z.unknown()).transform(([first]) => first),
  ]),
);

type ErrorReply = { status: number; error: unknown; headers?: Headers };

/** Some providers quote the key back, so it is blanked out of the cause. */
export function problemOf({ status, error, headers }: ErrorReply, apiKey?: string): Problem {
  const body = JSON.stringify(error ?? "");
  const message = errorMessage.safeParse(error ?? "").data ?? body;
  const safe = apiKey ? message.replaceAll(apiKey, "[key]") : message;
  const detail = safe.replace(/\s+/g, " ").trim().slice(0, LONGEST_DETAIL);
  const said = `(HTTP ${status}${detail && `: ${detail}`}).`;

  const fixable = (obstacle: Obstacle, what: string): Problem => ({
    kind: "settings",
    obstacle,
    cause: `${what} ${said}`,
    body,
  });

  const waitMs = requestedWait(body, headers);
  const isSpent = OUT_OF_CREDIT.test(`${body} ${headers?.get("x-ratelimit-reason")}`);
  if (!isSpent && clearsByWaiting(status, body)) {
    return { kind: "rate_limit", obstacle: "rate_limited", cause: `is limiting requests ${said}`, body, waitMs };
  }
  if (isSpent || status === 402 || (status === 403 && body.includes("quota_exceeded"))) {
    return { ...fixable("no_credit", "is out of credit or past its spending limit"), kind: "spent" };
  }
  if (status === 401 || body.includes("API_KEY_INVALID")) return fixable("key_refused", "refused the key");
  if (NO_FUNCTIONS.test(body)) return fixable("no_functions", "cannot call functions");
  if (status === 404 || UNKNOWN_MODEL.test(body)) return fixable("unknown_model", "was not found");
  // OpenRouter also answers 403 to a single prompt that its moderation flags.
  if ([403, 409, 451].includes(status) && !/moderation|flagged/i.test(body)) {
    return fixable(status === 409 ? "unknown_model" : "key_refused", "may not be used");
  }
  if (status >= 500 || status === 408 || body.includes("tool_use_failed")) {
    return { kind: "passing", cause: `failed ${said}`, body, waitMs };
  }
  return { kind: "refused", cause: `refused the request ${said}`, body };
}

function clearsByWaiting(status: number, body: string): boolean {
  // OpenRouter holds back credit for the requests in flight, and frees it as they settle.
  if (status === 402) return /in_flight_budget/.test(body);
  // A prompt larger than a whole minute's allowance gets a 429 that no wait clears.
  if (status === 429) return !/request too large/i.test(body);
  return status === 425 || (status === 503 && /server busy|loading model/i.test(body));
}

function requestedWait(body: string, headers?: Headers): number | undefined {
  const after = headers?.get("retry-after") ?? /"retryDelay":"([\d.]+)s"/.exec(body)?.[1] ?? "";
  const wait = [
    Number.parseFloat(headers?.get("retry-after-ms") ?? ""),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.min(Math.max(wait, 0), LONGEST_WAIT_MS);
}
