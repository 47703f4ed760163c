import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as engine from "@prisma/schema-engine-wasm/schema_engine_bg";
import { inDialect } from "./schema.mjs";

// Prisma's native schema engine is a download; its WebAssembly build works offline.
const engineFolder = dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
const wasm = await WebAssembly.instantiate(readFileSync(join(engineFolder, "schema_engine_bg.wasm")), {
  "./schema_engine_bg.js": engine,
});
engine.__wbg_set_wasm(wasm.instance.exports);

const target = (content) =>
  content ? { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content }] } : { tag: "empty" };

/** The SQL from one schema's text (null for an empty database) to another's, or null when they agree. */
export async function migrationSql(dialect, from, to) {
  const [before, after] = [from && inDialect(from, dialect), inDialect(to, dialect)];
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaLibSql({ url: ":memory:" }));
  const schemaEngine = await engine.SchemaEngine.new({ datamodels: [["schema.prisma", after]] }, () => {}, adapter);
  const { exitCode, stdout } = await schemaEngine.diff({
    from: target(before),
    to: target(after),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  if (exitCode === 0) return null;
  if (dialect === "sqlite") return stdout;
  // Text sorts by its bytes, as on SQLite, whatever the server's locale. Regraft opens the transaction itself.
  return stdout.replaceAll(/(?<=" |TYPE )TEXT\b/g, 'TEXT COLLATE "C"').replaceAll(/^(BEGIN|COMMIT);\n/gm, "");
}
