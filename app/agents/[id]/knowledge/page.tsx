import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { KnowledgeScreen } from "@/components/knowledge/knowledge-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Knowledge" };

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  return <KnowledgeScreen initial={await pageView("knowledge", { ...(await searchParams), ...(await params) })} />;
}
