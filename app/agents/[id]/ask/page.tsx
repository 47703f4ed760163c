import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { AskScreen } from "@/components/ask/ask-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Ask" };

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  return <AskScreen initial={await pageView("ask", { ...(await searchParams), ...(await params) })} />;
}
