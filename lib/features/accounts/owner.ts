import type { Queries } from "@/lib/store/database";

/** Fixed, so that a recovery link can be made without opening the database. */
export const OWNER_ID = "owner";

export async function ensureOwner(db: Queries): Promise<void> {
  const create = { id: OWNER_ID, name: "Owner", email: "owner@regraft.invalid", role: "owner" } as const;
  await db.user.upsert({ where: { id: OWNER_ID }, create, update: {} });
}

export async function ownerHasPassword(db: Queries): Promise<boolean> {
  return (await db.account.count({ where: { userId: OWNER_ID } })) > 0;
}
