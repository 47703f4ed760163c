import { quoted, type Sql } from "@/lib/store/drivers/sql";
import type { Column, Storage } from "./storage";

const TYPES: Record<string, Column["type"]> = { DATETIME: "time", BLOB: "bytes", BOOLEAN: "boolean" };

function selected({ name, type }: Column): string {
  const column = quoted(name);
  return type === "time" ? `coalesce(strftime('%Y-%m-%dT%H:%M:%fZ', ${column}), ${column}) AS ${column}` : column;
}

export function sqliteStorage(sql: Sql): Storage {
  return {
    beginReading: "BEGIN",
    async columns(table) {
      const rows = await sql.query<{ name: string; type: string }>("SELECT * FROM pragma_table_info($1)", [table]);
      return rows.map(({ name, type }) => ({ name, type: TYPES[type] ?? "plain" }));
    },
    async *pages(table, columns, size) {
      const from = `SELECT rowid AS _row, ${columns.map(selected)} FROM ${quoted(table)}`;
      let after: unknown = Number.MIN_SAFE_INTEGER;
      while (after !== undefined) {
        const rows = await sql.query(`${from} WHERE rowid > $1 ORDER BY rowid LIMIT ${size}`, [after]);
        yield rows.map((row) => columns.map(({ name }) => row[name]));
        after = rows[size - 1]?._row;
      }
    },
    // Times are compared as text, so they must be spelt as Prisma spells them.
    timeValue: (iso) => iso.replace("Z", "+00:00"),
    async lastId(table) {
      const [row] = await sql.query<{ seq: number }>("SELECT seq FROM sqlite_sequence WHERE name = $1", [table]);
      return row?.seq || null;
    },
    async setLastId(table, id) {
      await sql.query("DELETE FROM sqlite_sequence WHERE name = $1", [table]);
      await sql.query("INSERT INTO sqlite_sequence VALUES ($1, CAST($2 AS INTEGER))", [table, id]);
    },
    async inAnyOrder(fill) {
      const value = await fill();
      const [broken] = await sql.query("SELECT * FROM pragma_foreign_key_check LIMIT 1");
      if (broken) throw new Error(`a row of ${broken.table} refers to a missing ${broken.parent}`);
      return value;
    },
  };
}
