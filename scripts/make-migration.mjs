// Writes the migration from the last committed schema to the one on disk. Commit the two together.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { migrationSql, readSchema } from "./migration-sql.mjs";

const MIGRATIONS = "prisma/migrations";

const name = process.argv[2] ?? "";
if (!/^[a-z0-9_]+$/.test(name)) {
  console.error("Name the migration in lower case: npm run migration -- add_alerts");
  process.exit(2);
}

const count = readdirSync(MIGRATIONS).length;
const committed =
  count === 0 ? null : execFileSync("git", ["grep", "-h", "", "HEAD", "--", "prisma/schema"], { encoding: "utf8" });
const sql = await migrationSql(committed, readSchema());
if (sql) {
  const folder = `${MIGRATIONS}/${String(count + 1).padStart(4, "0")}_${name}`;
  mkdirSync(folder);
  writeFileSync(`${folder}/migration.sql`, sql);
  console.log(`Wrote ${folder}`);
} else {
  console.log("The schema has not changed since the last commit.");
}
