import type { Prisma, PrismaClient } from "./generated/client";

export type Database = PrismaClient;
/** The database, or a transaction on it. */
export type Queries = Prisma.TransactionClient;

export function isDuplicate(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "P2002";
}
