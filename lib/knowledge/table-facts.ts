import { findValues } from "@/lib/values/find-values";
import type { TableBlock, TableRow } from "./block";
import { namingField, relatedTo } from "./records";
import { fieldStatements, type Statement } from "./statements";

const SAMPLED_ROWS = 200;

function isMostlyValue(cell: string): boolean {
  return findValues(cell).reduce((length, value) => length + value.text.length, 0) > cell.length / 2;
}

/** The column that names each row: one headed "Service" or the like, else the first of words, else the first. */
function subjectColumn({ columns, rows }: TableBlock): number {
  const sample = rows.slice(0, SAMPLED_ROWS);
  const worded = (sample[0]?.cells ?? []).flatMap((_, index) => {
    const texts = sample
      .map(({ cells }) => cells[index] ?? "")
      .filter((cell) => /\p{L}{2}/u.test(cell) && !isMostlyValue(cell));
    const label = columns[index] ?? "";
    const isAside = /\b(?:id|sku|code|notes?|comments?|category|includes)\b/i.test(label);
    return texts.length > sample.length / 2 && !isAside ? [{ index, label, text: texts[0] ?? "" }] : [];
  });
  return (namingField(worded) ?? worded[0])?.index ?? 0;
}

export function tableStatements(table: TableBlock, title: string): (Statement & { row: TableRow })[] {
  const subjectAt = subjectColumn(table);
  let subject = "";
  return table.rows.flatMap((row) => {
    // A merged or ditto cell is blank below its first row.
    subject = row.cells[subjectAt] || subject;
    const fields = row.cells.map((text, index) => ({ label: table.columns[index] ?? "", text }));
    const others = fields.filter((_, index) => index !== subjectAt);
    return others.flatMap((field) =>
      fieldStatements(field.text, [field.label, subject, title]).map(({ value, qualifier, bound }) => ({
        subject,
        qualifier: [field.label, qualifier].filter(Boolean).join(", ") || null,
        labelled: true,
        related: [table.columns[subjectAt], relatedTo(field, others)].filter(Boolean).join("; "),
        bound,
        value,
        row,
      })),
    );
  });
}
