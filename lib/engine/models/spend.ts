import { counted } from "@/lib/base/wording";

/** What was used of the models. Every field adds up. */
export type Spend = {
  /** Every request sent, retries included. */
  requests: number;
  /** The cached ones included. */
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** US dollars, for the requests whose price is known. It is the whole cost only when none is unpriced. */
  cost: number;
  unpricedRequests: number;
  /** Requests whose tokens were worked out from their length, since the endpoint did not report them. */
  estimatedRequests: number;
};

/** `tokens` are input and output together, and `cost` is in US dollars. */
export type Caps = { requests: number; tokens: number; cost: number };

/** For one repair or one command. */
export const DEFAULT_CAPS: Caps = { requests: 20_000, tokens: 100_000_000, cost: 200 };

export const NO_SPEND: Spend = {
  requests: 0,
  inputTokens: 0,
  cachedTokens: 0,
  outputTokens: 0,
  cost: 0,
  unpricedRequests: 0,
  estimatedRequests: 0,
};

export function combineSpend(a: Spend, b: Spend, combine: (a: number, b: number) => number): Spend {
  const combined = { ...NO_SPEND };
  for (const field of Object.keys(NO_SPEND) as (keyof Spend)[]) combined[field] = combine(a[field], b[field]);
  return combined;
}

export function addSpend(a: Spend, b: Spend): Spend {
  return combineSpend(a, b, (x, y) => x + y);
}

export function subtractSpend(a: Spend, b: Spend): Spend {
  return combineSpend(a, b, (x, y) => x - y);
}

export function amountsOf({ requests, inputTokens, outputTokens, cost }: Spend): Caps {
  return { requests, tokens: inputTokens + outputTokens, cost };
}

export function dollars(amount: number): string {
  const digits = amount > 0 && amount < 0.01 ? { maximumSignificantDigits: 2 } : {};
  return amount.toLocaleString("en-US", { style: "currency", currency: "USD", ...digits });
}

/** Such as "412 model requests, 1.2M tokens (80% cached), $0.93". */
export function describeSpend(spend: Spend): string {
  const { requests, tokens, cost } = amountsOf(spend);
  const asked = counted(requests, "model request");
  if (tokens === 0) return asked;
  const about = spend.estimatedRequests > 0 ? "about " : "";
  const cached = spend.cachedTokens > 0 ? ` (${Math.round((100 * spend.cachedTokens) / tokens)}% cached)` : "";
  const count = tokens.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 });
  const known = cost > 0 ? about + dollars(cost) : "free";
  const unknown = cost > 0 ? `${known} plus ${spend.unpricedRequests} of unknown cost` : "cost unknown";
  return `${asked}, ${about}${count} tokens${cached}, ${spend.unpricedRequests > 0 ? unknown : known}`;
}
