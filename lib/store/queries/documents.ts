import { createHash } from "node:crypto";
import type { SourceFile } from "@/lib/base/source-file";
import type { Queries } from "@/lib/store/database";
import type { Document } from "@/lib/store/generated/client";

export type DocumentVersion = Omit<Document, "bytes">;

export function contentOf({ name, bytes }: SourceFile): Pick<Document, "name" | "bytes" | "version"> {
  const version = createHash("sha256").update(bytes).digest("hex").slice(0, 12);
  return { name, version, bytes: new Uint8Array(bytes) };
}

/** Every version of every document, oldest first within each name. */
export function documentHistory(db: Queries, agentId: string): Promise<DocumentVersion[]> {
  return db.document.findMany({
    where: { agentId },
    omit: { bytes: true },
    orderBy: [{ name: "asc" }, { number: "asc" }],
  });
}

/** The documents as they stood at a time, or today. */
export function inForce(history: DocumentVersion[], at?: Date): DocumentVersion[] {
  const begun = history.filter(({ validFrom }) => !at || !validFrom || validFrom <= at);
  return [...new Map(begun.map((row) => [row.name, row])).values()].filter(({ version }) => version !== null);
}

/** Equal for two sets of documents with the same names and contents. */
export function keyOf(documents: DocumentVersion[]): string {
  return JSON.stringify(documents.map(({ name, version }) => [name, version]));
}

export async function filesOf(db: Queries, documents: DocumentVersion[]): Promise<SourceFile[]> {
  const where = { id: { in: documents.map(({ id }) => id) } };
  const rows = await db.document.findMany({ where, orderBy: { name: "asc" } });
  return rows.flatMap(({ name, bytes }) => (bytes ? { name, bytes } : []));
}

/** With no `bytes`, it removes the document. */
export async function addDocumentVersion(
  db: Queries,
  row: Pick<Document, "agentId" | "name" | "number" | "validFrom">,
  bytes: Uint8Array | null,
): Promise<void> {
  await db.document.create({ data: { ...row, ...(bytes && contentOf({ name: row.name, bytes })) } });
}
