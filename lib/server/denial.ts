import { Refusal } from "./refusal";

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
