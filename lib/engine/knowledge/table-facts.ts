import { ABOUT_MONEY } from "@/lib/engine/values/labelled-value";
import { measured } from "@/lib/engine/values/quantities";
import type { TableBlock, TableRow } from "./block";
import { subjectOf } from "./for-callers/row-names";
import type { Fact } from "./knowledge";
import { relatedTo } from "./records";
import { factOf, fieldStatements, proseStatements, type Statement } from "./statements";
import { PERIODS, subjectWords } from "./subject-words";

const UNIT_HEADING = /^(?:units?|per|basis|uom|(?:priced?|charged?|billed) (?:per|by))$/i;

/** In a column of units, "hour" and "/hr" say what the row's price is per. */
const unitWords = (cell: string): string =>
  /^\/?\p{L}+$/u.test(cell) && !/^(?:ea|flat|fixed)/i.test(cell) ? `per ${cell.replace("/", "")}` : cell;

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

/** Reads the facts in each cell of a row of this table. */
export function rowReader(
  name: string,
  { columns, naming = [0] }: Pick<TableBlock, "columns" | "naming">,
  section: string[],
): (row: TableRow) => Fact[][] {
  const [owner, above] = [naming.map((column) => columns[column]).filter(Boolean), section.toReversed()];
  const unitAt = columns.findIndex((heading) => UNIT_HEADING.test(heading));
  // The 60 under "Minutes" tells its row's price from the next row's only with its unit.
  const units = columns.map((heading) => /(?<!\bper \p{L}*)\b(\p{L}+)\)?$/u.exec(heading)?.[1]?.toLowerCase() ?? "");
  const suffixes = units.map((unit) => (measured([1], unit) ? ` ${unit}` : ""));
  return ({ cells, text, place, unsettled }) => {
    const subject = subjectOf(cells, naming);
    const isOfColumns = isDetail(subject);
    const fields = cells.map((cell, column) => ({
      label: columns[column] ?? "",
      text: column === unitAt ? unitWords(cell) : cell,
    }));
    const details = fields.map((field, column) =>
      suffixes[column] && /^\d+$/.test(field.text) ? { ...field, text: field.text + suffixes[column] } : field,
    );
    const others = details.filter((field, column) => field.text !== "" && !naming.includes(column));
    const named = fields.flatMap(({ label, text }, column) =>
      text === "" ? [] : label && !naming.includes(column) ? `${label}: ${text}` : text,
    );
    const quoted = { name, text: text ?? cells.filter(Boolean).join(" | "), place };
    const citation = others.length > 1 ? { ...quoted, withColumns: named.join(" · ") } : quoted;
    return fields.map((field, column) => {
      if (field.text === "" || naming.includes(column)) return [];
      const related = [...owner, relatedTo(details[column] ?? field, others)].filter(Boolean).join("; ");
      // A comparison table has its things across the top, and rows such as "Monthly price".
      const [thing, detail] = isOfColumns && !isDetail(field.label) ? [field.label, subject] : [subject, field.label];
      const statements: Statement[] = isSentence(field.text)
        ? proseStatements(field.text).map((statement) => ({
            ...statement,
            subject: `${subject} ${statement.subject}`,
            related,
          }))
        : fieldStatements(field.text, [field.label, subject, ...above]).map(({ value, qualifier, bound, bundle }) => ({
            subject: thing,
            qualifier: [detail, qualifier].filter(Boolean).join(", ") || null,
            labelled: true,
            related,
            bound,
            bundle,
            value,
          }));
      const facts = statements.map((statement) => factOf(statement, section, citation));
      return unsettled?.includes(column) ? facts.map((fact) => ({ ...fact, unsettled: true })) : facts;
    });
  };
}
