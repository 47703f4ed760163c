import { log } from "./log";

/** A request that is understood and not allowed. The message tells the person why, and nothing was changed. */
export class Refusal extends Error {
  override readonly name = "Refusal";
}

const EXPLAINED = ["Refusal", "InputError", "ModelError", "BudgetError", "DograhError", "StorageError"];

/**
 * What to tell a person about an error. Any other is a fault in Regraft, and goes to the log.
 * Errors are told apart by name, because the pages and the server each bundle their own copy of the classes.
 */
export function explain(error: unknown): string {
  if (error instanceof Error && EXPLAINED.includes(error.name)) return error.message;
  log.error("A request or a job failed.", { error });
  return "Something went wrong in Regraft. The server's log has the details.";
}
