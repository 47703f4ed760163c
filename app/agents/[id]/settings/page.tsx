import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { AgentSettingsScreen } from "@/components/agents/agent-settings-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Agent settings" };

export default async function Page({ params }: Pick<PageProps, "params">): Promise<ReactNode> {
  return <AgentSettingsScreen initial={await pageView("agentSettings", await params)} />;
}
