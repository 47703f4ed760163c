import { z } from "zod";
import { InputError } from "@/lib/input/input-error";

const proxySchema = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);

export function trustedProxies(): string[] {
  const proxies = process.env.REGRAFT_TRUSTED_PROXIES?.match(/[^\s,]+/g) ?? [];
  const bad = proxies.find((proxy) => !proxySchema.safeParse(proxy).success);
  if (bad) throw new InputError("REGRAFT_TRUSTED_PROXIES", bad, "is not an IP address, or a range such as 10.0.0.0/8.");
  return proxies;
}
