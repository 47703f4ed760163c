import { Prisma } from "@/lib/store/generated/client";

const delegateOf = (name) => name[0].toLowerCase() + name.slice(1);

/** Each model's rows as Prisma reads them, as sorted JSON text, so that two databases can be compared. */
export async function everyRow(db) {
  const tables = {};
  for (const name of Object.keys(Prisma.ModelName))
    tables[name] = (await db[delegateOf(name)].findMany()).map((row) => JSON.stringify(row)).sort();
  return tables;
}

/** The tables in which the text stands, in any letter case. */
export async function tablesHolding(db, text) {
  const tables = Object.entries(await everyRow(db));
  return tables.flatMap(([name, rows]) => (rows.some((row) => row.toLowerCase().includes(text)) ? name : []));
}
