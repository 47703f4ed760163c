import pg from "pg";
import { asDatabase, CLIENT_OPTIONS } from "@/lib/store/drivers/client";
import { type Migration, migrate } from "@/lib/store/drivers/migrate";
import { getPrismaClientClass } from "@/lib/store/generated/internal/postgresql-class";
import type { Opened } from "@/lib/store/open-store";
import { OneQueryAtATimeAdapter } from "./adapter";
import { connectionOptions, connectPostgresql } from "./connect";
import { openBoss } from "./open-boss";
import { shareDatabase } from "./share-database";

const CONNECTIONS = 10;

/** Opens a database that any number of processes share. */
export async function openPostgresql(url: string, migrations: Migration[]): Promise<Opened> {
  const sql = await connectPostgresql(url);
  const pool = new pg.Pool({ ...connectionOptions(url), max: CONNECTIONS });
  // The pool replaces a connection that was lost while idle.
  pool.on("error", () => {});
  try {
    await migrate(sql, migrations);
    const boss = await sql.alone(() => openBoss(pool));
    const client = new (getPrismaClientClass())({ adapter: new OneQueryAtATimeAdapter(pool), ...CLIENT_OPTIONS });
    const db = shareDatabase(asDatabase(client), boss);
    const close = async (): Promise<void> => {
      await boss.stop();
      await db.$disconnect();
      if (!pool.ending) await pool.end();
    };
    return { db, place: sql.place, close };
  } catch (error) {
    await pool.end();
    throw error;
  } finally {
    await sql.close();
  }
}
