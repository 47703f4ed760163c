import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { AgentScreen } from "@/components/agents/agent-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Agent" };

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  const { id } = await params;
  const initial = await pageView("agent", { id });
  const [warnings, failures, goals] = await Promise.all([
    pageView("warnings", { id }),
    pageView("inbox", { agentId: id }),
    pageView("goalsOverview", { id, goal: (await searchParams).goal }),
  ]);
  return <AgentScreen initial={initial} warnings={warnings} failures={failures} goals={goals} />;
}
