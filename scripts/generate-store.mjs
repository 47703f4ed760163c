// Generates the client for both databases.
import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { inDialect, readSchema } from "./schema.mjs";

const root = join(import.meta.dirname, "..");
const scratch = join(root, "node_modules/.cache/regraft-postgresql");
const INTERNAL = "lib/store/generated/internal";

const env = {
  ...process.env,
  CHECKPOINT_DISABLE: "1",
  // `prisma generate` never runs the schema engine, but downloads it unless this names an existing file.
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
};

function generate(folder) {
  const command = ["node_modules/prisma/build/index.js", "generate", "--schema", join(folder, "prisma/schema")];
  return promisify(execFile)(process.execPath, command, { cwd: root, env });
}

mkdirSync(join(scratch, "prisma/schema"), { recursive: true });
writeFileSync(join(scratch, "prisma/schema/schema.prisma"), inDialect(readSchema(), "postgresql"));
await Promise.all([generate(root), generate(scratch)]);
// This one file holds all that differs at run time. Beside SQLite's it takes the same types, which suit both.
copyFileSync(join(scratch, INTERNAL, "class.ts"), join(root, INTERNAL, "postgresql-class.ts"));
rmSync(scratch, { recursive: true });
