import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { ModelError, rootCause } from "@/lib/engine/models/errors";

export type Download = { url: string; path: string; sha256?: string };

type Watch = { onBytes(done: number, total: number): void; signal: AbortSignal };

/** A mirror answers in any of these ways for a file that it does not hold. */
const LACKING = [401, 403, 404];

export class NotOnHub extends Error {}

const REPORT_EVERY_BYTES = 4 * 1024 * 1024;

/** Carries on from where an earlier download stopped. The file gets its name only when it is whole and verified. */
export async function downloadFile({ url, path, sha256 }: Download, watch: Watch): Promise<void> {
  if (existsSync(path)) return;
  const partial = `${path}.partial`;
  const { host } = new URL(url);
  await mkdir(dirname(path), { recursive: true });

  for (let had = await sizeOf(partial); ; had = await sizeOf(partial)) {
    try {
      await fetchRest(url, partial, had, watch);
      break;
    } catch (error) {
      watch.signal.throwIfAborted();
      if ((await sizeOf(partial)) > had) continue;
      const message = `The model could not be downloaded from ${host} (${rootCause(error)}). Run again to resume.`;
      throw new ModelError("outage", message, { cause: error });
    }
  }

  if (sha256 && (await hashOf(partial, watch.signal)) !== sha256) {
    await rm(partial);
    throw new ModelError("outage", `The model came from ${host} with the wrong checksum. Run again to start afresh.`);
  }
  await rename(partial, path);
}

async function fetchRest(url: string, partial: string, had: number, { onBytes, signal }: Watch): Promise<void> {
  const headers = { "accept-encoding": "identity", ...(had > 0 ? { range: `bytes=${had}-` } : {}) };
  const response = await fetch(url, { headers, signal });
  const nothingLeft = response.status === 416;
  if (nothingLeft) return;
  if (!response.ok || !response.body) {
    const message = `HTTP ${response.status} for ${new URL(url).pathname}`;
    throw LACKING.includes(response.status) ? new NotOnHub(message) : new Error(message);
  }

  const resumed = response.status === 206;
  let done = resumed ? had : 0;
  const total = done + Number(response.headers.get("content-length"));
  async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let reported = Number.NEGATIVE_INFINITY;
    for await (const chunk of chunks) {
      yield chunk;
      done += chunk.length;
      if (done - reported < REPORT_EVERY_BYTES && done !== total) continue;
      reported = done;
      onBytes(done, Math.max(done, total));
    }
  }
  await pipeline(response.body, counted, createWriteStream(partial, { flags: resumed ? "a" : "w" }), { signal });
}

async function sizeOf(path: string): Promise<number> {
  return existsSync(path) ? (await stat(path)).size : 0;
}

async function hashOf(path: string, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path, { highWaterMark: 1024 * 1024 }), hash, { signal });
  return hash.digest("hex");
}
