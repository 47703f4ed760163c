import { type Caps, dollars } from "./spend";

/**
 * - `request`: this request gave nothing usable, and the next one may.
 * - `outage`: the model is unreachable or out of credit, so stop asking.
 * - `settings`: a refused key or an unknown model, which a person must fix.
 */
export type ModelFault = "request" | "outage" | "settings";

/** What stands between Regraft and a model at an endpoint. */
export type Obstacle =
  | "unreachable"
  | "key_refused"
  | "unknown_model"
  | "no_functions"
  | "prompt_cut"
  | "no_credit"
  | "rate_limited"
  | "incomplete";

/** Never counts for or against an answer or a patch. */
export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly obstacle: Obstacle | undefined;

  constructor(
    readonly fault: ModelFault,
    message: string,
    options?: ErrorOptions & { obstacle?: Obstacle },
  ) {
    super(message, options);
    this.obstacle = options?.obstacle;
  }
}

export class BudgetError extends Error {
  override readonly name = "BudgetError";

  constructor(
    limit: number,
    readonly cap: keyof Caps = "requests",
    scope?: string,
  ) {
    const amount = { requests: `${limit} model requests`, tokens: `${limit} tokens`, cost: dollars(limit) }[cap];
    super(`The limit of ${amount}${scope ? ` ${scope}` : ""} was reached.`);
  }
}

/** One request brought no usable reply, and the next may well. */
export function isFailedRequest(error: unknown): error is ModelError {
  return error instanceof ModelError && error.fault === "request";
}

/** An outage or a spent budget: nothing more can be learned now, and what is undecided stays inconclusive. */
export function stopsTheRun(error: unknown): error is ModelError | BudgetError {
  return error instanceof BudgetError || (error instanceof ModelError && error.fault === "outage");
}

/** The innermost message, since "fetch failed" tells nobody what to fix. */
export function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  return inner ? rootCause(inner) : error.message;
}
