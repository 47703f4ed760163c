// Writes both databases' migrations from the last committed schema to the one on disk. Commit them together.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { writeMigration } from "./migration-sql.mjs";
import { readSchema } from "./schema.mjs";

const MIGRATIONS = "prisma/migrations";

const name = process.argv[2] ?? "";
if (!/^[a-z0-9_]+$/.test(name)) {
  console.error("Name the migration in lower case: npm run migration -- add_alerts");
  process.exit(2);
}

const count = readdirSync(MIGRATIONS).length;
const committed = execFileSync("git", ["grep", "-h", "", "HEAD", "--", "prisma/schema"], { encoding: "utf8" });
const folder = `${MIGRATIONS}/${String(count + 1).padStart(4, "0")}_${name}`;
const changed = await writeMigration(folder, committed, readSchema());
console.log(changed ? `Wrote ${folder}` : "The schema has not changed since the last commit.");
