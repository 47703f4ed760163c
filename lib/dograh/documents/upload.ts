import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import type { Dograh } from "@/lib/dograh/connect";
import { asDograhError, DograhError } from "@/lib/dograh/dograh-error";
import { documentSchema, type ListedDocument, listDocuments } from "@/lib/dograh/library";
import { createScrubber } from "@/lib/dograh/secrets/scrub";
import { putStored, storageLink } from "@/lib/dograh/storage";
import type { CallersCopy } from "@/lib/engine/knowledge/for-callers/callers-copy";

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [100, 2_000];

const placeSchema = z.object({ upload_url: storageLink, document_uuid: z.string(), s3_key: z.string() });
const processedSchema = documentSchema.extend({
  processing_error: z.string().nullish(),
  docling_metadata: z.object({ duplicate_of: z.string().nullish() }).nullish(),
});
type Processed = z.infer<typeof processedSchema>;

/** `mode` is how Dograh gives it to the agent: whole, or by search. */
export type Upload = Pick<CallersCopy, "name" | "text" | "hash"> & { mode: string };

const pathOf = (id: string): string => `/knowledge-base/documents/${encodeURIComponent(id)}`;
const isUnfinished = ({ processing_status }: ListedDocument): boolean =>
  ["pending", "processing"].includes(processing_status);

export const isReady = ({ processing_status, file_hash }: ListedDocument, hash: string): boolean =>
  processing_status === "completed" && file_hash === hash;

async function processed(dograh: Dograh, id: string, deadline: number): Promise<Processed> {
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    const document = await dograh.get(pathOf(id), processedSchema);
    if (!isUnfinished(document)) return document;
    if (Date.now() > deadline) {
      const next = "Try again later, which does not upload it twice. If it never ends, delete it in Dograh.";
      throw new DograhError("outage", `Dograh is still processing ${document.filename}. ${next}`);
    }
    await setTimeout(wait);
  }
}

async function send(dograh: Dograh, { name, text, mode }: Upload): Promise<string> {
  const type = /\.md$/i.test(name) ? "text/markdown" : "text/plain";
  const place = placeSchema.safeParse(
    await dograh.write("POST", "/knowledge-base/upload-url", { filename: name, mime_type: type }),
  );
  if (!place.success) throw new DograhError("outage", `Dograh gave no address to upload ${name} to.`);
  const { upload_url, document_uuid, s3_key } = place.data;
  await putStored(dograh, upload_url, Buffer.from(text), type);
  await dograh.write("POST", "/knowledge-base/process-document", { document_uuid, s3_key, retrieval_mode: mode });
  return document_uuid;
}

/** Answers with the id of a processed document that holds this text. Safe to repeat from any point. */
export async function uploadDocument(dograh: Dograh, upload: Upload, patienceMs: number): Promise<string> {
  const { name, hash } = upload;
  const deadline = Date.now() + patienceMs;
  const listed = [...(await listDocuments(dograh)).values()];
  // Dograh learns a file's hash only once it has begun on it.
  const begun = listed.filter(
    (each) => isUnfinished(each) && (each.file_hash ? each.file_hash === hash : each.filename === name),
  );
  const earlier = [...listed];
  if (!listed.some((each) => isReady(each, hash)))
    for (const { document_uuid } of begun) earlier.push(await processed(dograh, document_uuid, deadline));
  const ready = earlier.find((each) => isReady(each, hash));
  if (ready) return ready.document_uuid;

  const own = await processed(dograh, await send(dograh, upload), deadline);
  if (isReady(own, hash)) return own.document_uuid;
  // Left there, it would make every later upload of this file fail as its duplicate.
  await dograh.write("DELETE", pathOf(own.document_uuid)).catch(asDograhError);
  const originalId = own.docling_metadata?.duplicate_of;
  const original = originalId ? await processed(dograh, originalId, deadline) : undefined;
  if (original && isReady(original, hash)) return original.document_uuid;
  const cause = createScrubber([dograh.key])(
    (original ?? own).processing_error ?? "what it stored is not the file that was sent",
  );
  const next = original
    ? ` Delete ${original.filename} in Dograh, which refuses the same file twice, and try again.`
    : "";
  throw new DograhError("rejected", `Dograh could not process ${name}: ${cause.replace(/\.$/, "")}.${next}`);
}
