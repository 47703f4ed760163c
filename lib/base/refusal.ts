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

/** A refusal with an HTTP status of its own. */
export class Denial extends Refusal {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** By name and field, because the pages and the server each bundle their own copy of the class. */
export const isDenial = (error: unknown): error is Denial =>
  error instanceof Error && error.name === "Refusal" && "status" in error;

export const signedOut = (): Denial => new Denial(401, "You are signed out. Sign in again.");

export const notAllowed = (): Denial => new Denial(403, "You are not allowed to do this. Ask the owner for access.");
