import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { RowsScreen } from "@/components/statistics/rows-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Statistics" };

export default async function Page({ searchParams }: PageProps): Promise<ReactNode> {
  return <RowsScreen initial={await pageView("statisticsRows", await searchParams)} />;
}
