import type { Queries } from "./database";

export type Lock = { id: string; text: string; by: string };

export function locksOf(db: Queries, agentId: string): Promise<Lock[]> {
  return db.lockedPassage.findMany({ where: { agentId }, omit: { agentId: true }, orderBy: { id: "asc" } });
}

export async function lockedTexts(db: Queries, agentId: string): Promise<string[]> {
  return (await locksOf(db, agentId)).map(({ text }) => text);
}
