import type { IncomingMessage } from "node:http";
import { getIP } from "better-auth/api";

/** The nearest address that is not a named proxy's. An IPv6 address stands for its /64, which one machine may hold. */
export function clientAddress({ socket, headers }: IncomingMessage, proxies: string[]): string {
  const peer = socket.remoteAddress ?? "";
  const hops = proxies.length > 0 ? `${headers["x-forwarded-for"] ?? ""},${peer}` : peer;
  return (
    getIP(new Headers({ "x-forwarded-for": hops }), { advanced: { ipAddress: { trustedProxies: proxies } } }) ?? peer
  );
}
