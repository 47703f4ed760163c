import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { VersionsScreen } from "@/components/versions/versions-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Versions" };

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  const { id } = await params;
  const timeline = await pageView("timeline", { ...(await searchParams), id });
  return <VersionsScreen initial={timeline} initialLive={await pageView("live", { agentId: id })} />;
}
