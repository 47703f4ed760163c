import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { AutomationScreen } from "@/components/automation/automation-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Automation" };

export default async function Page({ params }: Pick<PageProps, "params">): Promise<ReactNode> {
  return <AutomationScreen initial={await pageView("automation", await params)} />;
}
