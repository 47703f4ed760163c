import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@/lib/base/input-error";
import { PACKAGE_ROOT } from "@/lib/base/package-root";
import { REWRITES, type Rewrite, rewriteObjects } from "./rewrite-objects";
import type { Dialect, Sql } from "./sql";

export const MIGRATIONS_TABLE = "_migrations";

/** The checksum covers both databases' scripts, so it is the same wherever the data has been. */
export type Applied = { name: string; checksum: string };
export type Migration = Applied & Record<Dialect, string> & { rewrites?: Rewrite[] };

export function readMigrations(folder = join(PACKAGE_ROOT, "prisma/migrations")): Migration[] {
  const names = readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );
  return names.sort().map((name) => {
    const read = (file: string): string => readFileSync(join(folder, name, file), "utf8").replaceAll("\r\n", "\n");
    const [sqlite, postgresql] = [read("sqlite.sql"), read("postgresql.sql")];
    const checksum = createHash("sha256").update(sqlite).update(postgresql).digest("hex");
    return { name, sqlite, postgresql, checksum, rewrites: REWRITES[name] };
  });
}

export async function appliedMigrations(sql: Sql): Promise<Applied[]> {
  const tables = await sql.tables();
  if (tables.length === 0) return [];
  if (tables.includes(MIGRATIONS_TABLE))
    return sql.query<Applied>(`SELECT name, checksum FROM ${MIGRATIONS_TABLE} ORDER BY name`);
  const problem = `holds tables that this Regraft did not make, such as "${tables[0]}". Give it a database of its own.`;
  throw new InputError(sql.place, null, problem);
}

/** Refuses data whose migrations are not the first of ours. */
export function requireKnown(place: string, applied: Applied[], migrations: Migration[]): void {
  for (const [index, { name, checksum }] of applied.entries()) {
    const ours = migrations[index];
    if (!ours)
      throw new InputError(place, null, "this data was written by a newer Regraft. Update Regraft to open it.");
    if (ours.name !== name || ours.checksum !== checksum) {
      const problem = `its migration ${name} differs from this Regraft's. Open it with the Regraft that wrote it.`;
      throw new InputError(place, null, problem);
    }
  }
}

async function apply(sql: Sql, migration: Migration): Promise<void> {
  await sql.run(`CREATE TABLE IF NOT EXISTS ${MIGRATIONS_TABLE} (name TEXT PRIMARY KEY, checksum TEXT NOT NULL)`);
  await sql.run(migration[sql.dialect]);
  for (const rewrite of migration.rewrites ?? []) await rewriteObjects(sql, rewrite);
  await sql.query(`INSERT INTO ${MIGRATIONS_TABLE} VALUES ($1, $2)`, [migration.name, migration.checksum]);
}

export async function missingMigrations(sql: Sql, migrations: Migration[]): Promise<Migration[]> {
  const applied = await appliedMigrations(sql);
  requireKnown(sql.place, applied, migrations);
  return migrations.slice(applied.length);
}

/** Applies each missing migration in a transaction of its own, once however many processes start together. */
export async function migrate(sql: Sql, migrations: Migration[]): Promise<void> {
  const applyNext = async (): Promise<boolean> => {
    const [next, ...later] = await missingMigrations(sql, migrations);
    if (next) await apply(sql, next);
    return later.length > 0;
  };
  while (await sql.alone(applyNext));
}
