import { InputError } from "./input-error";

export const DEFAULT_PORT = 4180;

const shared = globalThis as { regraftServedUrl?: string };

export function noteServedUrl(url: string): void {
  shared.regraftServedUrl = url;
}

/** Where people reach Regraft, with no slash at the end: `REGRAFT_URL`, or else the address that is served. */
export function publicUrl(): string {
  const given = process.env.REGRAFT_URL?.trim();
  if (!given) return shared.regraftServedUrl ?? `http://127.0.0.1:${DEFAULT_PORT}`;
  const url = URL.canParse(given) ? new URL(given) : null;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new InputError("REGRAFT_URL", null, "must be an address with no path, such as https://regraft.example.com.");
}

export const THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]"];
