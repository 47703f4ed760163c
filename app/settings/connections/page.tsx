import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ConnectionsScreen } from "@/components/connect/connections-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Dograh connections" };

export default async function Page(): Promise<ReactNode> {
  return <ConnectionsScreen initial={await pageView("connections")} />;
}
