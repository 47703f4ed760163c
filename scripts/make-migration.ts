// Writes the migration from the last committed schema and stored objects to those on disk. Commit them together.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { FINGERPRINTS_FILE, fingerprints } from "@/lib/store/stored/fingerprints";
import { migrationSql } from "./migration-sql.mjs";
import { DIALECTS, readSchema } from "./schema.mjs";

const MIGRATIONS = "prisma/migrations";

const name = process.argv[2] ?? "";
if (!/^[a-z0-9_]+$/.test(name)) {
  console.error("Name the migration in lower case: npm run migration -- add_alerts");
  process.exit(2);
}

const earlier = readdirSync(MIGRATIONS).sort();
const committed = execFileSync("git", ["grep", "-h", "", "HEAD", "--", "prisma/schema"], { encoding: "utf8" });
const scripts: (string | null)[] = [];
for (const dialect of DIALECTS) scripts.push(await migrationSql(dialect, committed, readSchema()));

const before = JSON.parse(readFileSync(`${MIGRATIONS}/${earlier.at(-1)}/${FINGERPRINTS_FILE}`, "utf8"));
const after = fingerprints();
const changed = Object.keys({ ...before, ...after }).filter((object) => before[object] !== after[object]);

if (scripts.some(Boolean) || changed.length > 0) {
  const folder = `${MIGRATIONS}/${String(earlier.length + 1).padStart(4, "0")}_${name}`;
  mkdirSync(folder);
  for (const [index, dialect] of DIALECTS.entries())
    writeFileSync(`${folder}/${dialect}.sql`, scripts[index] ?? "-- No table changes on this database.\n");
  writeFileSync(`${folder}/${FINGERPRINTS_FILE}`, `${JSON.stringify(after, null, 2)}\n`);
  console.log(`Wrote ${folder}`);
  if (changed.length > 0)
    console.log(
      `Changed: ${changed.join(", ")}. If old ones no longer fit, rewrite them in lib/store/drivers/rewrite-objects.ts.`,
    );
} else console.log("Neither the schema nor a stored object has changed since the last migration.");
