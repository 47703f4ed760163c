import type { IncomingMessage } from "node:http";
import { getIP } from "better-auth/api";
import { z } from "zod";
import { InputError } from "@/lib/base/input-error";

const proxySchema = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);

export function trustedProxies(): string[] {
  const proxies = process.env.REGRAFT_TRUSTED_PROXIES?.match(/[^\s,]+/g) ?? [];
  const bad = proxies.find((proxy) => !proxySchema.safeParse(proxy).success);
  if (bad) throw new InputError("REGRAFT_TRUSTED_PROXIES", bad, "is not an IP address, or a range such as 10.0.0.0/8.");
  return proxies;
}

/** The nearest address that is not a named proxy's. An IPv6 address stands for its /64, which one machine may hold. */
export function clientAddress({ socket, headers }: IncomingMessage, proxies: string[]): string {
  const peer = socket.remoteAddress ?? "";
  const hops = proxies.length > 0 ? `${headers["x-forwarded-for"] ?? ""},${peer}` : peer;
  return (
    getIP(new Headers({ "x-forwarded-for": hops }), { advanced: { ipAddress: { trustedProxies: proxies } } }) ?? peer
  );
}
