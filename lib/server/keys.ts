import type { Database } from "@/lib/store/database";

/** The database, and the key that seals the secrets kept in it. */
export type Keys = { db: Database; secret: Buffer };
