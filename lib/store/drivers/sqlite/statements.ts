import type Sqlite from "libsql";
import { LRUCache } from "lru-cache";

type Prepared = { statement: Sqlite.Statement<[unknown[]]>; columns: string[]; columnTypes: string[] };

type Result = Omit<Prepared, "statement"> & { rows: unknown[]; rowsAffected: number };

type Runner = { execute(query: { sql: string; args?: unknown[] }): Promise<Result>; close(): void };

/** In characters of SQL. A longer statement writes rows in bulk, and holds on to them while it is kept. */
const KEPT = { maxSize: 400_000, maxEntrySize: 4_000 };

function prepare(connection: Sqlite.Database, sql: string): Prepared {
  const statement = connection.prepare<[unknown[]]>(sql);
  const columns = statement.columns();
  if (columns.length > 0) statement.raw();
  return { statement, columns: columns.map(({ name }) => name), columnTypes: columns.map(({ type }) => type ?? "") };
}

/** Runs SQL, and keeps its statements. The libsql client prepares each anew, which with its rows costs a page a fifth of its time. */
export function statementRunner(connection: Sqlite.Database): Runner {
  const kept = new LRUCache<string, Prepared>({ ...KEPT, sizeCalculation: (_, sql) => sql.length });
  return {
    async execute({ sql, args = [] }) {
      const prepared = kept.get(sql) ?? prepare(connection, sql);
      kept.set(sql, prepared);
      const { statement, ...header } = prepared;
      const values = args.map((value) => (typeof value === "boolean" ? Number(value) : value));
      if (header.columns.length === 0) return { ...header, rows: [], rowsAffected: statement.run(values).changes };
      return { ...header, rows: statement.all(values), rowsAffected: 0 };
    },
    close(): void {
      kept.clear();
      connection.close();
    },
  };
}
