import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { RepairScreen } from "@/components/repair/repair-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Repair" };

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  return <RepairScreen initial={await pageView("failure", { ...(await searchParams), ...(await params) })} />;
}
