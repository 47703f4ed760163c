import { quoted, type Row, type Sql } from "./sql";

/** Brings the objects in one column to a new shape. `key` names the table's primary key. */
export type Rewrite = { table: string; key: string[]; column: string; to(old: never): unknown };

/** By the name of the migration whose SQL they follow. Each is written for that day's shapes, and imports none of today's. */
export const REWRITES: Record<string, Rewrite[]> = {};

const PAGE_ROWS = 500;

export async function rewriteObjects(sql: Sql, { table, key, column, to }: Rewrite): Promise<void> {
  const [keys, json] = [key.map(quoted).join(), quoted(column)];
  const slots = (first: number): string => key.map((_, index) => `$${first + index}`).join();
  const keyOf = (row: Row): unknown[] => key.map((name) => row[name]);
  for (let last: Row | undefined; ; ) {
    const after = last ? `AND (${keys}) > (${slots(1)})` : "";
    const page = `SELECT ${keys}, ${json} FROM ${quoted(table)} WHERE ${json} IS NOT NULL ${after} ORDER BY ${keys} LIMIT ${PAGE_ROWS}`;
    const rows = await sql.query(page, last && keyOf(last));
    for (const row of rows) {
      const next = JSON.stringify(to(JSON.parse(String(row[column])) as never));
      if (next !== row[column])
        await sql.query(`UPDATE ${quoted(table)} SET ${json} = $1 WHERE (${keys}) = (${slots(2)})`, [
          next,
          ...keyOf(row),
        ]);
    }
    last = rows[PAGE_ROWS - 1];
    if (!last) return;
  }
}
