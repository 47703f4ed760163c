import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createClient } from "@libsql/client";
import { expect, it } from "vitest";
import { migrationSql, readSchema } from "@/scripts/migration-sql.mjs";
import { scratchFolder, scratchStore } from "@/test/workshop";
import { migrate } from "./migrate";
import { openStore } from "./open-store";

async function structureOf(client) {
  const queries = [
    `SELECT t.name AS owner, c.name, c.type, c."notnull", c.dflt_value, c.pk FROM sqlite_master t, pragma_table_info(t.name) c`,
    `SELECT t.name, k."table", k."from", k."to", k.on_delete FROM sqlite_master t, pragma_foreign_key_list(t.name) k`,
    "SELECT sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL",
  ];
  return (await client.batch(queries)).flatMap(({ rows }) => rows.map((row) => JSON.stringify(row))).sort();
}

it("has migrations that build exactly the schema", async () => {
  const [migrated, expected] = [createClient({ url: ":memory:" }), createClient({ url: ":memory:" })];
  await migrate(migrated, "memory");
  await expected.executeMultiple(await migrationSql(null, readSchema()));
  const structure = await structureOf(expected);
  expect(structure.length).toBeGreaterThan(50);
  expect(await structureOf(migrated)).toEqual(structure);
});

it("lets one owner use a folder at a time, and keeps its data for the next", async () => {
  const folder = join(scratchFolder(), "my data #1");
  const first = await openStore(folder);
  await first.db.agent.create({ data: { name: "Kept", tools: "[]" } });
  await expect(openStore(folder)).rejects.toThrow(/my data #1: another Regraft is using this data folder/);
  await first.close();

  const second = await openStore(folder);
  expect(await second.db.agent.count()).toBe(1);
  await second.close();
});

it.skipIf(process.platform === "win32")("keeps the database from other users", async () => {
  const { db, folder } = await scratchStore();
  await db.agent.create({ data: { name: "Private", tools: "[]" } });
  for (const name of ["regraft.db", "regraft.db-wal"]) expect(statSync(join(folder, name)).mode & 0o077).toBe(0);
});

it("refuses data from a newer Regraft", async () => {
  const folder = scratchFolder();
  const store = await openStore(folder);
  await store.db.$executeRaw`PRAGMA user_version = 999`;
  await store.close();
  await expect(openStore(folder)).rejects.toThrow("written by a newer Regraft");
});

it("names a data folder or a database that cannot be used", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "regraft.db"), "These are somebody's notes, and not a database at all.");
  await expect(openStore(folder)).rejects.toThrow(/regraft\.db: cannot be opened/);
  await expect(openStore(join(folder, "regraft.db"))).rejects.toThrow("cannot be used as the data folder");
});

it("keeps a write made while another transaction is open and then fails", async () => {
  const { db } = await scratchStore();
  let outside = Promise.resolve();
  const failing = db.$transaction(async (tx) => {
    await tx.agent.create({ data: { name: "Undone", tools: "[]" } });
    outside = db.agent.create({ data: { name: "Kept", tools: "[]" } }).then();
    await setTimeout(20);
    throw new Error("Changed its mind.");
  });
  await expect(failing).rejects.toThrow("Changed its mind.");
  await outside;
  expect(await db.agent.findMany()).toMatchObject([{ name: "Kept" }]);
});

it("uses one connection for all its transactions", async () => {
  const { db } = await scratchStore();
  await db.$transaction((tx) => tx.$executeRaw`CREATE TEMP TABLE of_this_connection (id)`);
  expect(await db.$queryRaw`SELECT * FROM of_this_connection`).toEqual([]);
});
