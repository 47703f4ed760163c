/** Only after `rejected`, `not_found` and `key_refused` is it certain that a write changed nothing. */
export type DograhFault = "unreachable" | "outage" | "not_dograh" | "key_refused" | "not_found" | "rejected";

export class DograhError extends Error {
  override readonly name = "DograhError";

  constructor(
    readonly fault: DograhFault,
    message: string,
  ) {
    super(message);
  }

  get mayPass(): boolean {
    return this.fault === "unreachable" || this.fault === "outage";
  }
}

/** For `catch`: Dograh's failure becomes a value, and any other is thrown on. */
export function asDograhError(error: unknown): DograhError {
  if (error instanceof DograhError) return error;
  throw error;
}

/** The code alone, since the message of a failed request can quote its address. */
export function networkCause(error: unknown): string {
  const { name, cause, code } = error as Error & { code?: string; cause?: { code?: string } };
  return name === "TimeoutError" ? "it timed out" : (cause?.code ?? code ?? "the connection failed");
}
