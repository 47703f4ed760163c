import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { EditScreen } from "@/components/edits/edit-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Your edit" };

export default async function Page({ params }: PageProps): Promise<ReactNode> {
  return <EditScreen initial={await pageView("edit", await params)} />;
}
