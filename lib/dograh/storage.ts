import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { z } from "zod";
import { THIS_MACHINE } from "@/lib/base/public-url";
import type { Dograh } from "./connect";
import { DograhError, networkCause } from "./dograh-error";

const SILENCE_MS = 120_000;

const signedSchema = z.object({ url: z.url({ protocol: /^https?$/ }) });

const failure = (code: string): Error => Object.assign(new Error(code), { code });

/** The link's signature covers its host, so that is what the request names, wherever it goes. `fetch` cannot do that. */
async function ask(link: URL, hostname: string, headers: Record<string, string>): Promise<IncomingMessage> {
  const address = Object.assign(new URL(link), { hostname });
  const options = { headers: { ...headers, host: link.host }, timeout: SILENCE_MS };
  const request = (link.protocol === "https:" ? https : http).get(address, options);
  request.on("timeout", () => request.destroy(failure("it timed out"))).on("error", () => {});
  const [response]: IncomingMessage[] = await once(request, "response");
  if (response?.statusCode === 200 || response?.statusCode === 206) return response;
  request.destroy();
  throw failure(`HTTP ${response?.statusCode}`);
}

/** Opens a file in Dograh's storage. The link carries its own signature, and the API key is not for that host. */
export async function openStored(
  dograh: Dograh,
  key: string,
  headers: Record<string, string> = {},
): Promise<IncomingMessage> {
  const link = new URL((await dograh.get(`/s3/signed-url?key=${encodeURIComponent(key)}`, signedSchema)).url);
  // By "localhost" Dograh means its own machine, which from a container or another server is where its API is.
  const isLocal = THIS_MACHINE.includes(link.hostname);
  const causes: string[] = [];
  for (const hostname of new Set([link.hostname, isLocal ? new URL(dograh.address).hostname : link.hostname])) {
    try {
      return await ask(link, hostname, headers);
    } catch (error) {
      causes.push(`${hostname}${link.port && `:${link.port}`} did not give the file (${networkCause(error)})`);
    }
  }
  const cure = causes.length > 1 ? " Set MINIO_PUBLIC_ENDPOINT in Dograh to an address that Regraft can reach." : "";
  throw new DograhError("outage", `Dograh's storage at ${causes.at(-1)}.${cure}`);
}
