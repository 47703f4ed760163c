import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AddAgentScreen } from "@/components/agents/add-agent-screen";
import { requirePermission } from "@/lib/server/request";

export const metadata: Metadata = { title: "Add an agent" };

export default async function Page(): Promise<ReactNode> {
  await requirePermission("administer");
  return <AddAgentScreen />;
}
