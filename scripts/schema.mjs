import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const DIALECTS = ["sqlite", "postgresql"];

const SCHEMA = join(import.meta.dirname, "../prisma/schema");

/** The schema's files as one text. */
export const readSchema = () =>
  readdirSync(SCHEMA)
    .sort()
    .map((name) => readFileSync(join(SCHEMA, name), "utf8"))
    .join("\n");

/** There is one schema, written for SQLite. */
export const inDialect = (schema, dialect) => schema.replace('provider = "sqlite"', `provider = "${dialect}"`);
