import { randomUUID } from "node:crypto";
import { type Database, isDuplicate } from "@/lib/store/database";
import { unfenced } from "@/lib/store/sharing";

const LEASE_MS = 15_000;

const expiry = (): Date => new Date(Date.now() + LEASE_MS);

async function take(db: Database, name: string, holder: string): Promise<boolean> {
  const held = await db.lease.findUnique({ where: { name } });
  if (held && held.expiresAt >= new Date()) return false;
  if (held) await db.lease.deleteMany({ where: held });
  try {
    await db.lease.create({ data: { name, holder, expiresAt: expiry() } });
    return true;
  } catch (error) {
    if (isDuplicate(error)) return false;
    throw error;
  }
}

/** Does the work while no other process does, or answers null when one is at it. `lost` fires if the lease runs out. */
export async function withLease<Value>(
  database: Database,
  name: string,
  work: (lost: AbortSignal) => Promise<Value>,
): Promise<{ value: Value } | null> {
  const db = unfenced(database);
  const holder = randomUUID();
  if (!(await take(db, name, holder))) return null;
  const lost = new AbortController();
  const renewing = setInterval(() => {
    db.lease.updateMany({ where: { name, holder }, data: { expiresAt: expiry() } }).then(
      ({ count }) => count > 0 || lost.abort(),
      (error: unknown) => lost.abort(error),
    );
  }, LEASE_MS / 3);
  try {
    return { value: await work(lost.signal) };
  } finally {
    clearInterval(renewing);
    // The work stands even if the lease cannot be given back. It then runs out by itself.
    await Promise.allSettled([db.lease.deleteMany({ where: { name, holder } })]);
  }
}
