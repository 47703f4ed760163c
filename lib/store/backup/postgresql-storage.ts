import { quoted, type Sql } from "@/lib/store/drivers/sql";
import type { Column, Storage } from "./storage";

const TYPES: Record<string, Column["type"]> = { timestamp: "time", bytea: "bytes", bool: "boolean" };

const OF_TABLE = "FROM information_schema.columns WHERE table_schema = 'public' AND table_name = $1";
const SEQUENCE = `SELECT pg_get_serial_sequence(quote_ident(table_name), column_name) AS name ${OF_TABLE}
  AND column_default LIKE 'nextval%'`;
const REFERENCES = `SELECT conrelid::regclass::text AS owner, conname AS name, pg_get_constraintdef(oid) AS rule
  FROM pg_constraint WHERE contype = 'f' AND connamespace = 'public'::regnamespace`;

function selected({ name, type }: Column): string {
  const column = quoted(name);
  return type === "time" ? `to_char(${column}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS ${column}` : column;
}

export function postgresqlStorage(sql: Sql): Storage {
  return {
    beginReading: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    async columns(table) {
      const statement = `SELECT column_name AS name, udt_name AS type ${OF_TABLE} ORDER BY ordinal_position`;
      const rows = await sql.query<{ name: string; type: string }>(statement, [table]);
      return rows.map(({ name, type }) => ({ name, type: TYPES[type] ?? "plain" }));
    },
    async *pages(table, columns, size) {
      await sql.run(`DECLARE pages NO SCROLL CURSOR FOR SELECT ${columns.map(selected)} FROM ${quoted(table)}`);
      for (let more = true; more; ) {
        const rows = await sql.query(`FETCH ${size} FROM pages`);
        yield rows.map((row) => columns.map(({ name }) => row[name]));
        more = rows.length === size;
      }
      await sql.run("CLOSE pages");
    },
    timeValue: (iso) => iso,
    async lastId(table) {
      const [row] = await sql.query(`SELECT pg_sequence_last_value(name::regclass) AS id FROM (${SEQUENCE}) s`, [
        table,
      ]);
      return Number(row?.id) || null;
    },
    async setLastId(table, id) {
      await sql.query(`SELECT setval(name, $2) FROM (${SEQUENCE}) s`, [table, id]);
    },
    async inAnyOrder(fill) {
      const tables = (await sql.tables()).map(quoted);
      await sql.run(`LOCK TABLE ${tables}`);
      const references = await sql.query<{ owner: string; name: string; rule: string }>(REFERENCES);
      for (const { owner, name } of references) await sql.run(`ALTER TABLE ${owner} DROP CONSTRAINT ${quoted(name)}`);
      const value = await fill();
      for (const { owner, name, rule } of references)
        await sql.run(`ALTER TABLE ${owner} ADD CONSTRAINT ${quoted(name)} ${rule}`);
      await sql.run(`ANALYZE ${tables}`);
      return value;
    },
  };
}
