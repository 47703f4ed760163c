import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { InboxScreen } from "@/components/inbox/inbox-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Inbox" };

export default async function Page({ searchParams }: Pick<PageProps, "searchParams">): Promise<ReactNode> {
  return <InboxScreen initial={await pageView("inbox", await searchParams)} />;
}
