import type { TableBlock, TableRow } from "@/lib/engine/knowledge/block";
import { kindOf } from "@/lib/engine/knowledge/formats/tables/cells";
import type { Section } from "@/lib/engine/knowledge/sections";
import { fieldStatements } from "@/lib/engine/knowledge/statements";
import type { ValueKind } from "@/lib/engine/values/value";
import { namingColumns, numbered, SAMPLED_ROWS, subjectOf, toldApart, withGroupNames } from "./row-names";

/** One table as the file has it, with the rows of all its groups. */
export type Sheet = {
  heading: string;
  /** As written, and empty where a column has none. */
  headings: string[];
  /** As choices name them. */
  columns: string[];
  rows: TableRow[];
  /** Each run of rows under one line such as "Brakes", and where it starts. */
  groups: { block: TableBlock; section: Section; start: number }[];
  naming: number[];
  /** What most of each column's cells hold. */
  kinds: (ValueKind | null)[];
  rowNames(): string[];
};

type Group = Omit<Sheet["groups"][number], "start">;

export const groupOf = ({ groups }: Pick<Sheet, "groups">, row: number): Group | undefined =>
  groups.findLast(({ start }) => start <= row);

function kindIn(cells: string[], labels: string[]): ValueKind | null {
  const filled = cells.filter((cell) => cell !== "" && kindOf(cell) !== "placeholder");
  const kinds = filled.map((cell) => (cell.length > 60 ? undefined : fieldStatements(cell, labels)[0]?.value.kind));
  const common = kinds.find((kind) => kind && kinds.filter((other) => other === kind).length * 2 >= kinds.length);
  return common ?? null;
}

function sheetOf(parts: Group[]): Sheet {
  const [{ block, section }] = parts as [Group];
  const rows: TableRow[] = [];
  const groups = parts.map((part) => {
    const start = rows.length;
    for (const row of withGroupNames(part.block.rows, block.columns)) rows.push(row);
    return { ...part, start };
  });
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), block.columns.length);
  const headings = Array.from({ length: width }, (_, column) => block.columns[column] ?? "");
  const naming = namingColumns(rows, headings);
  const kinds = headings.map((heading, column) => {
    const sample: string[] = [];
    for (let at = 0; at < rows.length && sample.length < SAMPLED_ROWS / 10; at += 1)
      if (rows[at]?.cells[column]) sample.push(rows[at]?.cells[column] ?? "");
    return naming.includes(column) ? null : kindIn(sample, [heading, ...section.headings.toReversed()]);
  });
  // A price is the last thing to name a row by, since it changes.
  const telling = [...kinds.keys()]
    .filter((column) => !naming.includes(column) && kinds[column] !== "amount")
    .sort((a, b) => Number(kinds[a] !== null) - Number(kinds[b] !== null));
  const details = (row: number): string[] => [
    groupOf({ groups }, row)?.section.headings.at(-1) ?? "",
    ...telling.map((column) => rows[row]?.cells[column] ?? ""),
  ];
  const prices = (row: number): string[] => rows[row]?.cells.filter((_, column) => kinds[column] === "amount") ?? [];
  let names: string[] | undefined;
  return {
    heading: section.title,
    headings,
    columns: numbered(headings.map((heading, column) => heading || `Column ${column + 1}`)),
    rows,
    groups,
    naming,
    kinds,
    rowNames: () => {
      names ??= numbered(
        toldApart(
          toldApart(
            rows.map(({ cells }) => subjectOf(cells, naming)),
            details,
          ),
          prices,
        ),
      );
      return names;
    },
  };
}

/** Tables that follow one another under the same heading and header are one. */
export function sheetsOf(sections: Section[]): Sheet[] {
  const runs: Group[][] = [];
  for (const section of sections) {
    for (const block of section.blocks) {
      if (block.type !== "table") continue;
      const last = runs.at(-1)?.[0];
      const goesOn =
        block.columns.length > 0 &&
        last?.section.title === section.title &&
        last.block.columns.join("\n") === block.columns.join("\n");
      if (goesOn) runs.at(-1)?.push({ block, section });
      else runs.push([{ block, section }]);
    }
  }
  return runs.map(sheetOf);
}
