import { createHash } from "node:crypto";
import { groupedBy } from "@/lib/base/grouped-by";
import type { SourceFile } from "@/lib/base/source-file";
import type { Queries } from "@/lib/store/database";
import type { Document } from "@/lib/store/generated/client";

export type DocumentVersion = Omit<Document, "bytes">;

/** A version is the start of its file's SHA-256. */
export const VERSION_LENGTH = 12;

export function contentOf({ name, bytes }: SourceFile): Pick<Document, "name" | "bytes" | "version"> {
  const version = createHash("sha256").update(bytes).digest("hex").slice(0, VERSION_LENGTH);
  return { name, version, bytes: new Uint8Array(bytes) };
}

/** One that was saved ahead of its day counts from then, so that a correction in the meantime does not replace it. */
const countsFrom = ({ createdAt, validFrom }: DocumentVersion): number =>
  Math.max(Number(createdAt), Number(validFrom));

export const isScheduled = ({ validFrom }: DocumentVersion): boolean => validFrom !== null && validFrom > new Date();

/** Every version of every document, by name. Within a name, each outranks those before it. */
export async function documentHistory(db: Queries, agentId: string): Promise<DocumentVersion[]> {
  const rows = await db.document.findMany({
    where: { agentId },
    omit: { bytes: true },
    orderBy: [{ name: "asc" }, { number: "asc" }],
  });
  return [...groupedBy(rows, ({ name }) => name).values()].flatMap((versions) =>
    versions.sort((a, b) => countsFrom(a) - countsFrom(b)),
  );
}

/** The documents as they stood at a time, or today. */
export function inForce(history: DocumentVersion[], at = new Date()): DocumentVersion[] {
  const begun = history.filter(({ validFrom }) => !validFrom || validFrom <= at);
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

/** With no `bytes`, it removes the document. Answers with the row's id. */
export async function addDocumentVersion(
  db: Queries,
  row: Pick<Document, "agentId" | "name" | "number" | "validFrom" | "replaces">,
  bytes: Uint8Array | null,
): Promise<number> {
  const data = { ...row, ...(bytes && contentOf({ name: row.name, bytes })) };
  return (await db.document.create({ data, select: { id: true } })).id;
}
