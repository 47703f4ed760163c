import { createHash, randomUUID } from "node:crypto";
import type { FakeDograh } from "./dograh";
import type { Reply } from "./dograh-store";

type Data = Record<string, unknown>;

/** As Dograh's worker does. The oldest document with a hash is the original, even if it failed. */
function work(fake: FakeDograh, document: Data): void {
  const file = fake.files.get((document.custom_metadata as { s3_key: string }).s3_key);
  const fail = (processing_error: string, docling_metadata = {}): void =>
    void Object.assign(document, { processing_status: "failed", processing_error, docling_metadata });
  document.file_hash = createHash("sha256")
    .update(file ?? "")
    .digest("hex");
  const original = fake.documents.findLast(({ file_hash }) => file_hash === document.file_hash) as Data;
  if (original !== document)
    fail(`This file is a duplicate of '${original.filename}'.`, { duplicate_of: original.document_uuid });
  else if (fake.processing === "fails") fail("API key not configured.");
  else document.processing_status = "completed";
}

/** The routes of an upload. Pending documents are processed once one of them has been looked at. */
export function answerUpload(fake: FakeDograh, route: string, body: Data, storage: string): Reply | undefined {
  if (route === "POST /api/v1/knowledge-base/upload-url") {
    const document_uuid = randomUUID();
    const s3_key = `knowledge_base/1/${document_uuid}/${body.filename}`;
    return [200, { upload_url: `${storage}/${s3_key}`, document_uuid, s3_key }];
  }
  if (route === "POST /api/v1/knowledge-base/process-document") {
    const { document_uuid, s3_key, retrieval_mode } = body;
    const state = { file_hash: "", processing_status: "pending", processing_error: null, docling_metadata: {} };
    const filename = String(s3_key).split("/").at(-1);
    fake.documents.unshift({ document_uuid, filename, retrieval_mode, custom_metadata: { s3_key }, ...state });
    return [200, fake.documents[0]];
  }
  const [, method, id] = /^(GET|DELETE) \/api\/v1\/knowledge-base\/documents\/(.+)$/.exec(route) ?? [];
  if (!id) return undefined;
  const at = fake.documents.findIndex(({ document_uuid }) => document_uuid === id);
  if (at < 0) return [404, { detail: "Document not found" }];
  if (method === "DELETE") return [200, { success: fake.documents.splice(at, 1).length > 0 }];
  const shown = structuredClone(fake.documents[at]);
  const pending = fake.documents.filter(({ processing_status }) => processing_status === "pending");
  if (fake.processing !== "stalls") for (const document of pending.reverse()) work(fake, document);
  return [200, shown];
}
