import { groupedBy } from "@/lib/base/grouped-by";
import type { Knowledge } from "@/lib/engine/knowledge/knowledge";
import type { DocumentVersion } from "@/lib/store/queries/documents";
import { inForce, isScheduled } from "@/lib/store/queries/documents";
import { isCorrection, isFirst } from "./document-dates";

export type VersionRow = {
  id: number;
  number: number;
  version: string | null;
  validFrom: string | null;
  isFirst: boolean;
  isCorrection: boolean;
  isScheduled: boolean;
  superseded: boolean;
};

export type DocumentRow = {
  name: string;
  /** Of the version that applies today. Null before its first day, and once it is removed. */
  version: string | null;
  number: number | null;
  facts: number;
  warnings: string[];
  /** Newest first. */
  history: VersionRow[];
};

export function documentRows(history: DocumentVersion[], { documents, facts }: Knowledge): DocumentRow[] {
  return [...groupedBy(history, ({ name }) => name)].map(([name, versions]) => {
    const [today] = inForce(versions);
    const rows = versions.map((row, index) => ({
      id: row.id,
      number: row.number,
      version: row.version,
      validFrom: row.validFrom?.toISOString() ?? null,
      isFirst: isFirst(history, row),
      isCorrection: isCorrection(history, row),
      isScheduled: isScheduled(row),
      superseded: versions.slice(index + 1).some((later) => Number(later.validFrom) <= Number(row.validFrom)),
    }));
    return {
      name,
      version: today?.version ?? null,
      number: today?.number ?? null,
      facts: facts.filter(({ citation }) => citation.name === name).length,
      warnings: documents.find((document) => document.name === name)?.warnings ?? [],
      history: rows.reverse(),
    };
  });
}
