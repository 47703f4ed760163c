/**
 * - `request`: this request gave nothing usable, and the next one may.
 * - `outage`: the model is unreachable or out of credit, so stop asking.
 * - `settings`: a refused key or an unknown model, which a person must fix.
 */
export type ModelFault = "request" | "outage" | "settings";

/** Never counts for or against an answer or a patch. */
export class ModelError extends Error {
  override readonly name = "ModelError";

  constructor(
    readonly fault: ModelFault,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export class BudgetError extends Error {
  override readonly name = "BudgetError";

  constructor(readonly maxRequests: number) {
    super(`The limit of ${maxRequests} model requests was reached.`);
  }
}

/** An outage or a spent budget: nothing more can be learned now, and what is undecided stays inconclusive. */
export function stopsTheRun(error: unknown): error is ModelError | BudgetError {
  return error instanceof BudgetError || (error instanceof ModelError && error.fault === "outage");
}
