import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { AgentScreen } from "@/components/agents/agent-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Agent" };

export default async function Page({ params }: Pick<PageProps, "params">): Promise<ReactNode> {
  return (
    <AgentScreen initial={await pageView("agent", await params)} warnings={await pageView("warnings", await params)} />
  );
}
