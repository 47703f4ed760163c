import { appendFileSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { createClient, LibsqlError } from "@libsql/client/sqlite3";
import { InputError } from "@/lib/input/input-error";
import { OneConnectionAdapter } from "./adapter";
import type { Database } from "./database";
import { PrismaClient } from "./generated/client";
import { migrate } from "./migrate";

type Store = { db: Database; folder: string; close(): Promise<void> };

/** Transactions queue for the one connection, so waiting is normal. */
const TRANSACTION_MS = 120_000;

const urlOf = (folder: string, name: string): string => pathToFileURL(join(folder, name)).href;

function createPrivately(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    appendFileSync(join(folder, "regraft.db"), "", { mode: 0o600 });
  } catch (error) {
    throw new InputError(folder, null, `cannot be used as the data folder (${(error as Error).message}).`);
  }
}

/** An open write transaction on a file of its own: the system releases it even when the process is killed. */
async function lock(folder: string): Promise<() => void> {
  const client = createClient({ url: urlOf(folder, "lock") });
  try {
    const held = await client.transaction("write");
    return () => held.close();
  } catch (error) {
    if (!(error instanceof LibsqlError && error.code === "SQLITE_BUSY")) throw error;
    throw new InputError(folder, null, "another Regraft is using this data folder. Stop it, or pass another --data.");
  } finally {
    client.close();
  }
}

/** Opens the data folder for this process alone, creating and migrating its database as needed. */
export async function openStore(path: string): Promise<Store> {
  const folder = resolve(path);
  createPrivately(folder);
  const unlock = await lock(folder);
  const url = urlOf(folder, "regraft.db");
  const client = createClient({ url });
  try {
    await client.execute("PRAGMA journal_mode = WAL");
    await migrate(client, folder);
  } catch (error) {
    unlock();
    if (!(error instanceof LibsqlError)) throw error;
    throw new InputError(join(folder, "regraft.db"), null, `cannot be opened (${error.message}).`);
  } finally {
    client.close();
  }
  const db = new PrismaClient({
    adapter: new OneConnectionAdapter({ url }),
    transactionOptions: { maxWait: TRANSACTION_MS, timeout: TRANSACTION_MS },
  });
  return { db, folder, close: () => db.$disconnect().finally(unlock) };
}
