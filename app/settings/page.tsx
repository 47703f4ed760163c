import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SettingsScreen } from "@/components/settings/settings-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Settings" };

export default async function Page(): Promise<ReactNode> {
  return <SettingsScreen initial={await pageView("settings")} />;
}
