import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";
import { refuseIfLarger } from "@/lib/base/source-file";
import type { Dograh } from "./connect";
import { DograhError, networkCause } from "./dograh-error";
import { fileNameOf, type ListedDocument } from "./library";

const TIMEOUT_MS = 120_000;

/** The file as it was uploaded to Dograh. */
export async function download(dograh: Dograh, document: ListedDocument): Promise<{ name: string; bytes: Buffer }> {
  const { custom_metadata } = document;
  const name = fileNameOf(document);
  if (!custom_metadata?.s3_key) throw new InputError(name, null, "Dograh keeps no file for it.");
  const signed = z.object({ url: z.url({ protocol: /^https?$/ }) });
  const { url } = await dograh.get(`/s3/signed-url?key=${encodeURIComponent(custom_metadata.s3_key)}`, signed);
  const chunks: Uint8Array[] = [];
  let size = 0;
  let cause: string;
  try {
    // The link carries its own signature. The API key is not for this host.
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    const write = (chunk: Uint8Array): void => {
      size += chunk.length;
      refuseIfLarger(name, size, LIMITS.documentBytes);
      chunks.push(chunk);
    };
    await response.body?.pipeTo(new WritableStream({ write }));
    if (response.ok) return { name, bytes: Buffer.concat(chunks) };
    cause = `HTTP ${response.status}`;
  } catch (error) {
    if (error instanceof InputError) throw error;
    cause = networkCause(error);
  }
  throw new DograhError("outage", `Dograh's storage at ${new URL(url).host} did not give the file (${cause}).`);
}
