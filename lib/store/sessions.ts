import type { Queries } from "./database";

export async function addSession(db: Queries, tokenHash: string, expiresAt: Date): Promise<void> {
  await db.session.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  await db.session.create({ data: { tokenHash, expiresAt } });
}

export async function hasSession(db: Queries, tokenHash: string): Promise<boolean> {
  return (await db.session.count({ where: { tokenHash, expiresAt: { gt: new Date() } } })) > 0;
}
