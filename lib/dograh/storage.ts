import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { z } from "zod";
import { THIS_MACHINE } from "@/lib/base/public-url";
import type { Dograh } from "./connect";
import { DograhError, networkCause } from "./dograh-error";

const SILENCE_MS = 120_000;

export const storageLink = z.url({ protocol: /^https?$/ });

/** With a `body`, the file is put there. */
type Request = { headers: Record<string, string>; body?: Buffer };

const failure = (code: string): Error => Object.assign(new Error(code), { code });

/** The link's signature covers its host, so that is what the request names, wherever it goes. `fetch` cannot do that. */
async function ask(link: URL, hostname: string, { headers, body }: Request): Promise<IncomingMessage> {
  const address = Object.assign(new URL(link), { hostname });
  const options = { method: body ? "PUT" : "GET", headers: { ...headers, host: link.host }, timeout: SILENCE_MS };
  const request = (link.protocol === "https:" ? https : http).request(address, options).end(body);
  request.on("timeout", () => request.destroy(failure("it timed out"))).on("error", () => {});
  const [response]: IncomingMessage[] = await once(request, "response");
  if (response?.statusCode === 200 || response?.statusCode === 206) return response;
  request.destroy();
  throw failure(`HTTP ${response?.statusCode}`);
}

/** The link carries its own signature, and the API key is not for that host. */
async function askStorage(dograh: Dograh, url: string, request: Request): Promise<IncomingMessage> {
  const link = new URL(url);
  // By "localhost" Dograh means its own machine, which from a container or another server is where its API is.
  const isLocal = THIS_MACHINE.includes(link.hostname);
  const hostnames = [link.hostname, isLocal ? new URL(dograh.address).hostname : link.hostname];
  // A file must not go to whatever listens on that port of Regraft's own machine.
  if (request.body) hostnames.shift();
  const causes: string[] = [];
  for (const hostname of new Set(hostnames)) {
    try {
      return await ask(link, hostname, request);
    } catch (error) {
      const place = `${hostname}${link.port && `:${link.port}`}`;
      causes.push(`${place} did not ${request.body ? "take" : "give"} the file (${networkCause(error)})`);
    }
  }
  const isElsewhere = hostnames.at(-1) !== link.hostname;
  const cure = isElsewhere ? " Set MINIO_PUBLIC_ENDPOINT in Dograh to an address that Regraft can reach." : "";
  throw new DograhError("outage", `Dograh's storage at ${causes.at(-1)}.${cure}`);
}

export async function openStored(
  dograh: Dograh,
  key: string,
  headers: Record<string, string> = {},
): Promise<IncomingMessage> {
  const { url } = await dograh.get(`/s3/signed-url?key=${encodeURIComponent(key)}`, z.object({ url: storageLink }));
  return askStorage(dograh, url, { headers });
}

export async function putStored(dograh: Dograh, url: string, body: Buffer, type: string): Promise<void> {
  (await askStorage(dograh, url, { headers: { "content-type": type }, body })).resume();
}
