import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { TestsScreen } from "@/components/tests/tests-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Tests" };

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  return <TestsScreen initial={await pageView("tests", { ...(await searchParams), ...(await params) })} />;
}
