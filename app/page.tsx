import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { AgentsScreen } from "@/components/agent-list/agents-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Agents · Regraft" };

export default async function Page({ searchParams }: Pick<PageProps, "searchParams">): Promise<ReactNode> {
  return <AgentsScreen initial={await pageView("agents", await searchParams)} />;
}
