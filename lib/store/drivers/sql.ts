export type Dialect = "sqlite" | "postgresql";

export type Row = Record<string, unknown>;

/** One plain connection, for the work that comes before Prisma or goes beneath it: migrations and backups. */
export type Sql = {
  dialect: Dialect;
  /** Names the database in messages, without its password. */
  place: string;
  /** Runs any number of statements. */
  run(script: string): Promise<void>;
  /** Parameters are written $1, $2 and so on, in that order. */
  query<Result = Row>(statement: string, values?: unknown[]): Promise<Result[]>;
  tables(): Promise<string[]>;
  /** A transaction that no other process's `alone` overlaps. */
  alone<Value>(work: () => Promise<Value>): Promise<Value>;
  close(): Promise<void>;
};

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export async function inTransaction<Value>(
  sql: Pick<Sql, "run">,
  begin: string,
  work: () => Promise<Value>,
): Promise<Value> {
  await sql.run(begin);
  try {
    const value = await work();
    await sql.run("COMMIT");
    return value;
  } catch (error) {
    // The error may have ended the transaction, or the connection, already.
    await Promise.allSettled([sql.run("ROLLBACK")]);
    throw error;
  }
}
