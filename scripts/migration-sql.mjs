import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as engine from "@prisma/schema-engine-wasm/schema_engine_bg";

// Prisma's native schema engine is a download; its WebAssembly build works offline.
const engineFolder = dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
const wasm = await WebAssembly.instantiate(readFileSync(join(engineFolder, "schema_engine_bg.wasm")), {
  "./schema_engine_bg.js": engine,
});
engine.__wbg_set_wasm(wasm.instance.exports);

const SCHEMA = join(import.meta.dirname, "../prisma/schema");

/** The schema's files as one text. */
export const readSchema = () =>
  readdirSync(SCHEMA)
    .sort()
    .map((name) => readFileSync(join(SCHEMA, name), "utf8"))
    .join("\n");

const target = (content) =>
  content ? { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content }] } : { tag: "empty" };

/** The SQL from one schema's text (null for an empty database) to another's, or null when they agree. */
export async function migrationSql(from, to) {
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaLibSql({ url: ":memory:" }));
  const schemaEngine = await engine.SchemaEngine.new({ datamodels: [["schema.prisma", to]] }, () => {}, adapter);
  const { exitCode, stdout } = await schemaEngine.diff({
    from: target(from),
    to: target(to),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? null : stdout;
}
