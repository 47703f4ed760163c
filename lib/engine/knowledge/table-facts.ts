import { findValues } from "@/lib/engine/values/find-values";
import { ABOUT_MONEY } from "@/lib/engine/values/labelled-value";
import type { TableBlock, TableRow } from "./block";
import { namingField, relatedTo } from "./records";
import { fieldStatements, proseStatements, type Statement } from "./statements";
import { PERIODS, subjectWords } from "./subject-words";

const SAMPLED_ROWS = 200;

function isWorded(cell: string): boolean {
  return (
    /\p{L}{2}/u.test(cell) &&
    findValues(cell).reduce((length, value) => length + value.text.length, 0) <= cell.length / 2
  );
}

function isDetail(label: string): boolean {
  return (
    label !== "" &&
    !/\d/.test(label) &&
    subjectWords(label).every((word) => PERIODS.has(word)) &&
    (ABOUT_MONEY.test(label) || subjectWords(label).length === 0)
  );
}

function isSentence(cell: string): boolean {
  return /[.!]$/.test(cell) && cell.split(" ").length > 4;
}

/** The column that names each row: one headed "Service" or the like, else the first of words, else the first. */
function subjectColumn({ columns, rows }: TableBlock): number {
  const sample = rows.slice(0, SAMPLED_ROWS);
  const worded = (sample[0]?.cells ?? []).flatMap((_, index) => {
    const texts = sample.map(({ cells }) => cells[index] ?? "").filter(isWorded);
    const label = columns[index] ?? "";
    const isAside = /\b(?:id|sku|code|notes?|comments?|category|includes)\b/i.test(label);
    return texts.length > sample.length / 2 && !isAside ? [{ index, label, text: texts[0] ?? "" }] : [];
  });
  return (namingField(worded) ?? worded[0])?.index ?? 0;
}

export function tableStatements(table: TableBlock, headings: string[]): (Statement & { row: TableRow })[] {
  const subjectAt = subjectColumn(table);
  let subject = "";
  return table.rows.flatMap((row) => {
    const fields = row.cells.map((text, index) => ({ label: table.columns[index] ?? "", text }));
    const others = fields.filter((_, index) => index !== subjectAt);
    // A blank name means "ditto" only when another cell tells the two rows apart.
    subject = row.cells[subjectAt] || (others.some(({ text }) => isWorded(text)) ? subject : "");
    return others.flatMap((field): (Statement & { row: TableRow })[] => {
      const related = [table.columns[subjectAt], relatedTo(field, others)].filter(Boolean).join("; ");
      if (isSentence(field.text)) {
        return proseStatements(field.text).map((statement) => ({
          ...statement,
          subject: `${subject} ${statement.subject}`,
          related,
          row,
        }));
      }
      // A comparison table has its things across the top, and rows such as "Monthly price".
      const [name, detail] =
        isDetail(subject) && !isDetail(field.label) ? [field.label, subject] : [subject, field.label];
      return fieldStatements(field.text, [field.label, subject, ...headings.toReversed()]).map(
        ({ value, qualifier, bound }) => ({
          subject: name,
          qualifier: [detail, qualifier].filter(Boolean).join(", ") || null,
          labelled: true,
          related,
          bound,
          value,
          row,
        }),
      );
    });
  });
}
