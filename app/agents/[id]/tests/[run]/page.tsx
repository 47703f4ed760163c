import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { RunScreen } from "@/components/tests/run-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Test run" };

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  return <RunScreen initial={await pageView("testRun", { ...(await searchParams), ...(await params) })} />;
}
