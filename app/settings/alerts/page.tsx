import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AlertsScreen } from "@/components/automation/alerts-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Alerts" };

export default async function Page(): Promise<ReactNode> {
  return <AlertsScreen initial={await pageView("alerts")} />;
}
