import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { LineageScreen } from "@/components/lineage/lineage-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Repairs" };

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  return <LineageScreen initial={await pageView("lineage", { ...(await searchParams), ...(await params) })} />;
}
