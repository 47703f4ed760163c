import type { KnowledgeDocument, LeftOut } from "@/lib/engine/knowledge/knowledge";
import type { Table } from "@/lib/engine/knowledge/table";

const PAGE = 1_000;

function leftOutOfTable({ heading, columns, rowCount, rows }: Table): LeftOut[] {
  const found = columns.flatMap(({ name, forCallers, why }): LeftOut[] =>
    forCallers || !why ? [] : [{ text: name, why, place: heading ? `column of ${heading}` : "column" }],
  );
  for (let from = 0; from < rowCount; from += PAGE) {
    for (const { name, place, forCallers, why, cells } of rows(from, from + PAGE)) {
      if (!forCallers && why) found.push({ text: name, why, place });
      else found.push(...cells.flatMap(({ leftOut }) => leftOut.map((aside) => ({ ...aside, place }))));
    }
  }
  return found;
}

/** All the columns, rows and words of a document that are not for callers. */
export function leftOutOf({ tables, leftOut }: Pick<KnowledgeDocument, "tables" | "leftOut">): LeftOut[] {
  return [...tables.flatMap(leftOutOfTable), ...leftOut];
}
