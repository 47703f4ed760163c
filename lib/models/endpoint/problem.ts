import { z } from "zod";

/** Why one attempt gave no reply. */
export type Problem = {
  /** Only `passing` and `rate_limit` are worth sending again. `spent` and `settings` end all asking. */
  kind: "passing" | "rate_limit" | "timeout" | "refused" | "spent" | "settings";
  /** Follows the model's name and address in a message. */
  cause: string;
  /** The endpoint's error as text, to search for codes, which every provider nests differently. */
  body: string;
  waitMs?: number;
};

const LONGEST_WAIT_MS = 20_000;
const LONGEST_DETAIL = 300;
const OUT_OF_CREDIT =
  /insufficient_quota|(spend|usage)_limit_(exceeded|reached)|credit_(balance_exhausted|ceiling_reached)|card_required|daily_spend_cap|"quotaId":"[^"]*PerDay/;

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

  if (status === 402 || OUT_OF_CREDIT.test(`${body} ${headers?.get("x-ratelimit-reason")}`)) {
    return { kind: "spent", cause: `is out of credit or past its spending limit ${said}`, body };
  }
  if (status === 401 || body.includes("API_KEY_INVALID")) {
    return { kind: "settings", cause: `refused the key ${said} Check OPENAI_API_KEY.`, body };
  }
  if (status === 404 || body.includes("model_not_found")) {
    return { kind: "settings", cause: `was not found ${said} Check the model's name and OPENAI_BASE_URL.`, body };
  }
  // OpenRouter also answers 403 to a single prompt that its moderation flags.
  if ([403, 409, 451].includes(status) && !/moderation|flagged/i.test(body)) {
    return { kind: "settings", cause: `may not be used ${said}`, body };
  }
  const waitMs = requestedWait(body, headers);
  if (status === 429) return { kind: "rate_limit", cause: `is limiting requests ${said}`, body, waitMs };
  if (status >= 500 || status === 408 || status === 425 || body.includes("tool_use_failed")) {
    return { kind: "passing", cause: `failed ${said}`, body, waitMs };
  }
  return { kind: "refused", cause: `refused the request ${said}`, body };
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
