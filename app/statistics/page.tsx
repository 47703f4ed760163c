import type { Metadata } from "next";
import type { ReactNode } from "react";
import { StatisticsScreen } from "@/components/statistics/statistics-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Statistics" };

export default async function Page(): Promise<ReactNode> {
  return <StatisticsScreen initial={await pageView("statisticsAgents")} />;
}
