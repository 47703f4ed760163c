import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";
import { Refusal } from "./refusal";

const CIPHER = "aes-256-gcm";

export function seal(secret: Buffer, text: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, secret, nonce);
  const sealed = Buffer.concat([cipher.update(text), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), sealed]).toString("base64");
}

export function unseal(secret: Buffer, sealed: string): string {
  const bytes = Buffer.from(sealed, "base64");
  try {
    const decipher = createDecipheriv(CIPHER, secret, bytes.subarray(0, 12)).setAuthTag(bytes.subarray(12, 28));
    return Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString();
  } catch {
    throw new Refusal(
      "The saved API key was sealed with another secret.key or REGRAFT_SECRET. Enter it again in Settings.",
    );
  }
}

export const newToken = (): string => randomBytes(32).toString("base64url");

export const digestOf = (secret: Buffer, text: string): string =>
  createHmac("sha256", secret).update(text).digest("base64url");

/** Comparing digests keeps the time taken from telling anything about either text. */
export const isSame = (secret: Buffer, one: string, other: string): boolean =>
  digestOf(secret, one) === digestOf(secret, other);
