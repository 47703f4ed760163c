import type { Choice } from "@/lib/engine/knowledge/choices";
import { describeFact } from "@/lib/engine/knowledge/describe-fact";
import { isAbout } from "@/lib/engine/knowledge/for-callers/place-choices";
import type { Knowledge } from "@/lib/engine/knowledge/knowledge";
import type { Row, Table, TableCell } from "@/lib/engine/knowledge/table";
import { type Paging, pageOf } from "@/lib/features/shared/paging";
import { knowledgeOf } from "@/lib/features/shared/stored-knowledge";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { documentHistory, inForce } from "@/lib/store/queries/documents";

const QUESTIONS_SHOWN = 10;

export type UnderstoodRow = Omit<Row, "cells"> & {
  cells: Omit<TableCell, "facts">[];
  facts: { about: string; value: string; unsettled: boolean }[];
};

/** `shown` is the place of `table` among `tables`. */
export type UnderstoodView = {
  document: string;
  tables: { heading: string; rowCount: number; questions: number }[];
  shown: number;
  table: (Pick<Table, "heading" | "columns" | "questions"> & { rows: UnderstoodRow[] }) | null;
  paging: Paging;
  choices: { choice: Choice; lapsed: boolean }[];
};

/** A document that waits for a person. */
export type Unsettled = { document: string; questions: number; lapsed: number };

async function today(
  db: Queries,
  agentId: string,
): Promise<Pick<Knowledge, "documents"> & { choicesOf(name: string): UnderstoodView["choices"] }> {
  const { choices } = await setupOf(db, agentId);
  const knowledge = await knowledgeOf(db, inForce(await documentHistory(db, agentId)), choices);
  const names = knowledge.documents.map(({ name }) => name);
  const lapsed = new Set(knowledge.lapsed.map((choice) => JSON.stringify(choice)));
  return {
    documents: knowledge.documents,
    choicesOf: (name) =>
      choices.flatMap((choice) =>
        isAbout(choice, name, names) ? { choice, lapsed: lapsed.has(JSON.stringify(choice)) } : [],
      ),
  };
}

function rowOf({ cells, ...row }: Row): UnderstoodRow {
  return {
    ...row,
    cells: cells.map(({ facts, ...cell }) => cell),
    facts: cells.flatMap(({ facts }) =>
      facts.map((fact) => ({ ...describeFact(fact), unsettled: fact.unsettled ?? false })),
    ),
  };
}

/** One of a document's tables, with the facts of each row. Unless one is asked for, the first with a question. */
export async function understoodView(
  db: Queries,
  {
    agentId,
    document,
    search = "",
    page,
    ...asked
  }: { agentId: string; document: string; table?: number; search?: string; page: number },
): Promise<UnderstoodView | null> {
  const { documents, choicesOf } = await today(db, agentId);
  const read = documents.find(({ name }) => name === document);
  if (!read) return null;
  const tables = [...read.tables, read.lines].filter(({ rowCount }) => rowCount > 0);
  const shown = Math.max(
    0,
    tables.findIndex(({ questions }, at) => (asked.table === undefined ? questions.length > 0 : at === asked.table)),
  );
  const table = tables[shown];
  const words = search.toLowerCase().match(/\S+/g);
  const found = (words ? table?.rowsWith(words) : table && [...Array(table.rowCount).keys()]) ?? [];
  const { paging, window } = pageOf(page, found.length);
  return {
    document,
    tables: tables.map(({ heading, rowCount, questions }) => ({ heading, rowCount, questions: questions.length })),
    shown,
    table: table
      ? {
          heading: table.heading,
          columns: table.columns,
          questions: table.questions.slice(0, QUESTIONS_SHOWN),
          rows: found.slice(window.skip, window.skip + window.take).flatMap((at) => table.rows(at, at + 1).map(rowOf)),
        }
      : null,
    paging,
    choices: choicesOf(document),
  };
}

export async function unsettledView(db: Queries, { agentId }: { agentId: string }): Promise<Unsettled[]> {
  const { documents, choicesOf } = await today(db, agentId);
  return documents
    .map(({ name, tables }) => ({
      document: name,
      questions: tables.flatMap(({ questions }) => questions).length,
      lapsed: choicesOf(name).filter(({ lapsed }) => lapsed).length,
    }))
    .filter(({ questions, lapsed }) => questions + lapsed > 0);
}
