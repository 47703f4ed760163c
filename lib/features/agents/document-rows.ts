import type { Knowledge } from "@/lib/engine/knowledge/knowledge";
import type { DocumentVersion } from "@/lib/store/queries/documents";

export type DocumentRow = {
  name: string;
  /** Null once it is removed. */
  version: string | null;
  facts: number;
  warnings: string[];
  /** Newest first. */
  history: { number: number; version: string | null; validFrom: string | null; superseded: boolean }[];
};

export function documentRows(history: DocumentVersion[], { documents, facts }: Knowledge): DocumentRow[] {
  return [...new Set(history.map(({ name }) => name))].map((name) => {
    const versions = history.filter((row) => row.name === name).reverse();
    return {
      name,
      version: versions[0]?.version ?? null,
      facts: facts.filter(({ citation }) => citation.name === name).length,
      warnings: documents.find((document) => document.name === name)?.warnings ?? [],
      history: versions.map(({ number, version, validFrom }, index) => ({
        number,
        version,
        validFrom: validFrom?.toISOString() ?? null,
        superseded: versions.slice(0, index).some((later) => Number(later.validFrom) <= Number(validFrom)),
      })),
    };
  });
}
