import { createHmac, randomBytes } from "node:crypto";

export const newToken = (): string => randomBytes(32).toString("base64url");

export const digestOf = (secret: Buffer, text: string): string =>
  createHmac("sha256", secret).update(text).digest("base64url");

/** Comparing digests keeps the time taken from telling anything about either text. */
export const isSame = (secret: Buffer, one: string, other: string): boolean =>
  digestOf(secret, one) === digestOf(secret, other);
