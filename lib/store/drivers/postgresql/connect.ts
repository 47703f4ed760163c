import pg from "pg";
import { InputError } from "@/lib/base/input-error";
import { TRANSACTION_MS } from "@/lib/store/drivers/client";
import { inTransaction, type Sql } from "@/lib/store/drivers/sql";

/** Any number will do, as long as every Regraft takes the same. */
const SCHEMA_LOCK = 4180;

export function connectionOptions(url: string): pg.PoolConfig {
  return {
    connectionString: url,
    application_name: "regraft",
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: 30_000,
    // A process that hangs within a transaction must not keep its locks for ever.
    idle_in_transaction_session_timeout: TRANSACTION_MS,
  };
}

export async function connectPostgresql(url: string): Promise<Sql> {
  if (!/^postgres(ql)?:\/\//.test(url) || !URL.canParse(url)) {
    const example = "postgresql://user:password@host:5432/regraft";
    throw new InputError("DATABASE_URL", null, `is not an address like ${example}. Leave it unset to use SQLite.`);
  }
  const client = new pg.Client(connectionOptions(url));
  const place = `PostgreSQL at ${client.host}:${client.port}/${client.database}`;
  // The next query reports a lost connection.
  client.on("error", () => {});
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    throw new InputError(place, null, `cannot be opened (${error.message || error.code}). Check DATABASE_URL.`);
  });
  const sql: Sql = {
    dialect: "postgresql",
    place,
    run: async (script) => void (await client.query(script)),
    query: async <Result>(statement: string, values?: unknown[]) =>
      (await client.query(statement, values)).rows as Result[],
    async tables() {
      const own = "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public' ORDER BY name";
      return (await sql.query<{ name: string }>(own)).map(({ name }) => name);
    },
    alone: (work) => inTransaction(sql, `BEGIN; SELECT pg_advisory_xact_lock(${SCHEMA_LOCK})`, work),
    close: () => client.end(),
  };
  await sql.run("SET search_path = public; SET idle_in_transaction_session_timeout = 0");
  const [server] = await sql.query<{ server_encoding: string }>("SHOW server_encoding");
  if (server?.server_encoding === "UTF8") return sql;
  await sql.close();
  throw new InputError(place, null, `its encoding is ${server?.server_encoding}. Create it with ENCODING 'UTF8'.`);
}
