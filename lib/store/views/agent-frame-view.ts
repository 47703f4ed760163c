import { dograhPage } from "@/lib/sync/dograh-page";
import type { Queries } from "../database";

export type AgentFrameView = { id: string; name: string; recordedWith: string | null; dograhUrl: string | null };

export async function agentFrameView(db: Queries, { id }: { id: string }): Promise<AgentFrameView | null> {
  const agent = await db.agent.findUnique({ where: { id }, select: { id: true, name: true, recordedWith: true } });
  return agent && { ...agent, dograhUrl: await dograhPage(db, id) };
}
