import type { Queries } from "../database";

export type AgentFrameView = { id: string; name: string; recordedWith: string | null; dograhUrl: string | null };

export async function agentFrameView(db: Queries, { id }: { id: string }): Promise<AgentFrameView | null> {
  const agent = await db.agent.findUnique({
    where: { id },
    select: {
      name: true,
      recordedWith: true,
      link: { select: { workflowId: true, connection: { select: { url: true } } } },
    },
  });
  if (!agent) return null;
  const { link, ...shown } = agent;
  return { id, ...shown, dograhUrl: link && new URL(`/workflow/${link.workflowId}`, link.connection.url).href };
}
