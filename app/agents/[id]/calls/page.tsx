import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { CallsScreen } from "@/components/calls/calls-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Calls" };

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  const { id: agentId } = await params;
  return <CallsScreen agentId={agentId} initial={await pageView("calls", { ...(await searchParams), agentId })} />;
}
