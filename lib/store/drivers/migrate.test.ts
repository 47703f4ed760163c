import { copyFileSync, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { PACKAGE_ROOT } from "@/lib/base/package-root";
import { openStore } from "@/lib/store/open-store";
import { setupOf } from "@/lib/store/queries/agents";
import { FINGERPRINTS_FILE, fingerprints } from "@/lib/store/stored/fingerprints";
import { migrationSql } from "@/scripts/migration-sql.mjs";
import { readSchema } from "@/scripts/schema.mjs";
import { POSTGRES } from "@/test/harness/databases";
import { scratchFolder, scratchStore, scratchUrl } from "@/test/harness/workshop";
import { MIGRATIONS_TABLE, migrate, readMigrations } from "./migrate";
import { connectPostgresql } from "./postgresql/connect";
import { connectSqlite } from "./sqlite/connect";

const STRUCTURE = {
  sqlite: [
    `SELECT t.name AS owner, c.name, c.type, c."notnull", c.dflt_value, c.pk FROM sqlite_master t, pragma_table_info(t.name) c`,
    `SELECT t.name, k."table", k."from", k."to", k.on_delete FROM sqlite_master t, pragma_foreign_key_list(t.name) k`,
    "SELECT sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL",
  ],
  postgresql: [
    "SELECT table_name, column_name, udt_name, is_nullable, column_default, collation_name FROM information_schema.columns WHERE table_schema = 'public'",
    "SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace",
    "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'",
    "SELECT enumtypid::regtype, enumlabel FROM pg_enum",
  ],
};

async function structureAfter(build) {
  const sql = await (POSTGRES ? connectPostgresql(await scratchUrl()) : connectSqlite(scratchFolder()));
  onTestFinished(sql.close);
  await build(sql);
  const rows = [];
  for (const query of STRUCTURE[sql.dialect]) rows.push(...(await sql.query(query)));
  return rows.flatMap((row) => (JSON.stringify(row).includes(MIGRATIONS_TABLE) ? [] : JSON.stringify(row))).sort();
}

/** Ours, and a later one that makes SQLite rebuild the table that most others refer to. */
async function withLater() {
  const next = readSchema().replace("model Agent {", "model Agent {\n  mood Int @default(7)");
  const [sqlite, postgresql] = [
    await migrationSql("sqlite", readSchema(), next),
    await migrationSql("postgresql", readSchema(), next),
  ];
  return [...readMigrations(), { name: "9999_mood", checksum: "later", sqlite, postgresql }];
}

async function closedStore() {
  const store = await scratchStore();
  await store.db.agent.create({ data: { name: "Kept", tools: "[]", jobs: { create: { kind: "probe" } } } });
  await store.close();
  return store;
}

it("has migrations that build exactly the schema", async () => {
  const expected = await structureAfter(async (sql) => sql.run(await migrationSql(sql.dialect, null, readSchema())));
  expect(expected.length).toBeGreaterThan(50);
  expect(await structureAfter((sql) => migrate(sql, readMigrations()))).toEqual(expected);
});

it("migrates at the start, after a copy on SQLite, and the older Regraft then refuses the data", async () => {
  const { folder, url } = await closedStore();
  expect(existsSync(join(folder, "backups"))).toBe(false);
  const newer = await openStore(folder, url, await withLater());
  expect(Number((await newer.db.$queryRaw`SELECT mood FROM "Agent"`)[0].mood)).toBe(7);
  expect(await newer.db.job.count()).toBe(1);
  await newer.close();
  await expect(openStore(folder, url)).rejects.toThrow("written by a newer Regraft");
  if (POSTGRES) return;

  const copy = join(folder, "backups/before-9999_mood.db");
  if (process.platform !== "win32") expect(statSync(copy).mode & 0o077).toBe(0);
  const elsewhere = scratchFolder();
  copyFileSync(copy, join(elsewhere, "regraft.db"));
  expect(await (await scratchStore({ folder: elsewhere })).db.job.count()).toBe(1);
});

it("leaves the data as it was when a migration fails, and refuses migrations that differ from its own", async () => {
  const { folder, url } = await closedStore();
  const script = `DELETE FROM "Job";\nSELECT * FROM nowhere;`;
  const broken = { name: "9999_broken", checksum: "broken", sqlite: script, postgresql: script };
  await expect(openStore(folder, url, [...readMigrations(), broken])).rejects.toThrow("nowhere");
  const edited = readMigrations().map((migration) => ({ ...migration, checksum: "edited" }));
  await expect(openStore(folder, url, edited)).rejects.toThrow("its migration 0001_init differs from this Regraft's");
  expect(await (await scratchStore({ folder, url })).db.job.count()).toBe(1);
});

it("has a migration for the stored objects as they are now", () => {
  const file = join(PACKAGE_ROOT, "prisma/migrations", readMigrations().at(-1).name, FINGERPRINTS_FILE);
  const advice = "A stored object has changed. Run: npm run migration -- <name>";
  expect(fingerprints(), advice).toEqual(JSON.parse(readFileSync(file, "utf8")));
});

it("quotes the nodes in the titles of failures that were stored before", async () => {
  const titles = {
    "My appointment stated a value without looking it up":
      "The “My appointment” node stated a value without looking it up",
    "Ask for the date? skipped a step: “Say that Start repeated itself”":
      "The “Ask for the date?” node skipped a step: “Say that Start repeated itself”",
    "Caller gave up gave book_visit the wrong details": "The “Caller gave up” node gave book_visit the wrong details",
    "Start did not send a question to end_call": "The “Start” node did not send a question to the “end_call” node",
    "The prompt of Prices holds a wrong value, $1": "The prompt of the “Prices” node holds a wrong value, $1",
    "prices.md gave the agent a wrong answer, or none": "prices.md gave the agent a wrong answer, or none",
  };
  const [folder, url] = [scratchFolder(), await scratchUrl()];
  const old = await openStore(
    folder,
    url,
    readMigrations().filter(({ name }) => name < "0010"),
  );
  await old.db.agent.create({ data: { id: "agent", name: "Old", tools: "[]", rules: "[]" }, select: { id: true } });
  const rest = { agentId: "agent", blame: "{}", example: "{}", lastSeen: new Date() };
  await old.db.failure.createMany({ data: Object.keys(titles).map((title) => ({ ...rest, title, key: title })) });
  await old.close();

  const { db, close } = await openStore(folder, url);
  onTestFinished(close);
  const failures = await db.failure.findMany();
  expect(Object.fromEntries(failures.map(({ key, title }) => [key, title]))).toEqual(titles);
});

it("refuses an object of an older shape, until a migration has rewritten every one", async () => {
  const old = await scratchStore();
  const data = Array.from({ length: 1_001 }, (_, index) => ({
    name: "Old",
    tools: "[]",
    rules: JSON.stringify([{ text: `Rule ${index}` }]),
    id: `agent-${index}`,
  }));
  await old.db.agent.createMany({ data });
  await expect(setupOf(old.db, "agent-7")).rejects.toThrow('shape "texts", and lacks a migration. At [0]');
  await old.close();

  const rewrites = [
    { table: "Agent", key: ["name", "id"], column: "rules", to: (rules) => rules.map(({ text }) => text) },
  ];
  const later = { name: "9999_rules", checksum: "rules", sqlite: "", postgresql: "", rewrites };
  const { db, close } = await openStore(old.folder, old.url, [...readMigrations(), later]);
  onTestFinished(close);
  expect((await setupOf(db, "agent-7")).rules).toEqual(["Rule 7"]);
  expect(await db.agent.count({ where: { rules: { startsWith: '["Rule ' } } })).toBe(1_001);
});
