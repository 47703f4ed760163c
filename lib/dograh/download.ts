import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";
import { refuseIfLarger } from "@/lib/base/source-file";
import type { Dograh } from "./connect";
import { DograhError, networkCause } from "./dograh-error";
import { fileNameOf, type ListedDocument } from "./library";
import { openStored } from "./storage";

/** The file as it was uploaded to Dograh. */
export async function download(dograh: Dograh, document: ListedDocument): Promise<{ name: string; bytes: Buffer }> {
  const { custom_metadata } = document;
  const name = fileNameOf(document);
  if (!custom_metadata?.s3_key) throw new InputError(name, null, "Dograh keeps no file for it.");
  const file = await openStored(dograh, custom_metadata.s3_key);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file) {
      size += chunk.length;
      refuseIfLarger(name, size, LIMITS.documentBytes);
      chunks.push(chunk);
    }
    return { name, bytes: Buffer.concat(chunks) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new DograhError("outage", `Dograh's storage broke off while it gave the file (${networkCause(error)}).`);
  }
}
