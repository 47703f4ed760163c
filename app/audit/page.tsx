import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { AuditScreen } from "@/components/audit/audit-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Audit log" };

export default async function Page({ searchParams }: Pick<PageProps, "searchParams">): Promise<ReactNode> {
  return <AuditScreen initial={await pageView("audit", await searchParams)} />;
}
