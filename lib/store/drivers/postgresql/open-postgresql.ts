import pg from "pg";
import { asDatabase, CLIENT_OPTIONS } from "@/lib/store/drivers/client";
import { type Migration, migrate } from "@/lib/store/drivers/migrate";
import { getPrismaClientClass } from "@/lib/store/generated/internal/postgresql-class";
import type { Opened } from "@/lib/store/open-store";
import { OneQueryAtATimeAdapter } from "./adapter";
import { openBossQueue } from "./boss-queue";
import { connectionOptions, connectPostgresql } from "./connect";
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
    const queue = await sql.alone(() => openBossQueue(pool));
    const client = new (getPrismaClientClass())({ adapter: new OneQueryAtATimeAdapter(pool), ...CLIENT_OPTIONS });
    const db = shareDatabase(asDatabase(client, queue));
    const close = async (): Promise<void> => {
      await queue.stop();
      await db.$disconnect();
      if (!pool.ending) await pool.end();
    };
    await queue.resend(db).catch(async (error: unknown) => {
      await queue.stop();
      throw error;
    });
    return { db, place: sql.place, close };
  } catch (error) {
    await pool.end();
    throw error;
  } finally {
    await sql.close();
  }
}
