import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { MemoryScreen } from "@/components/memory/memory-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Memory" };

export default async function Page({ searchParams }: Pick<PageProps, "searchParams">): Promise<ReactNode> {
  return <MemoryScreen initial={await pageView("memory", await searchParams)} />;
}
