import { createHmac, randomBytes } from "node:crypto";
import type { Keys } from "@/lib/server/keys";
import { addSession, hasSession } from "@/lib/store/sessions";
import type { Person } from "./permissions";

const SESSION_SECONDS = 30 * 24 * 60 * 60;

export const newToken = (): string => randomBytes(32).toString("base64url");

export const digestOf = (secret: Buffer, text: string): string =>
  createHmac("sha256", secret).update(text).digest("hex");

/** Browsers share cookies between ports, so each data folder has a cookie of its own. */
const cookieName = (secret: Buffer): string => `regraft_${digestOf(secret, "cookie name").slice(0, 8)}`;

/** Answers with the Set-Cookie header. Only a digest of the token is kept. */
export async function startSession({ db, secret }: Keys): Promise<string> {
  const token = newToken();
  await addSession(db, digestOf(secret, token), new Date(Date.now() + SESSION_SECONDS * 1000));
  return `${cookieName(secret)}=${token}; Path=/; Max-Age=${SESSION_SECONDS}; HttpOnly; SameSite=Lax`;
}

export async function signedInPerson(
  { db, secret }: Keys,
  cookieHeader: string | null | undefined,
): Promise<Person | null> {
  const token = cookieHeader?.match(new RegExp(`(?:^|; )${cookieName(secret)}=([\\w-]+)`))?.[1];
  return token && (await hasSession(db, digestOf(secret, token)))
    ? { id: "owner", name: "Owner", role: "owner", client: null }
    : null;
}
