import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { publicUrl } from "@/lib/base/public-url";
import { Denial } from "@/lib/base/refusal";

export const onlyReads = ({ method }: IncomingMessage): boolean => method === "GET" || method === "HEAD";

/** Another site can point its own name at this machine, but it cannot be served from an IP address or localhost. */
export function requireKnownHost({ headers }: IncomingMessage): void {
  const asked = `http://${headers.host}`;
  const name = URL.canParse(asked) ? new URL(asked).hostname : "";
  if (name === new URL(publicUrl()).hostname || name === "localhost" || isIP(name.replace(/^\[|]$/g, ""))) return;
  throw new Denial(
    421,
    "Regraft is not served under this name. Set REGRAFT_URL to the address that people use, and have a proxy pass on the Host header.",
  );
}

/** A browser names the origin of every request that changes something. Behind TLS, only the public one will do. */
export function requireOwnOrigin(request: IncomingMessage): void {
  const { origin, host } = request.headers;
  const own = publicUrl().startsWith("https:") ? [publicUrl()] : [publicUrl(), `http://${host}`];
  if (!onlyReads(request) && origin !== undefined && !own.includes(origin)) {
    throw new Denial(403, `This request came from another site. Open Regraft at ${publicUrl()}.`);
  }
  // Next checks a server action's origin against this header, which a proxy may have left out or a sender forged.
  request.headers["x-forwarded-host"] = origin && own.includes(origin) ? new URL(origin).host : host;
}
