import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { GoalsScreen } from "@/components/goals/goals-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Goals" };

export default async function Page({ params }: Pick<PageProps, "params">): Promise<ReactNode> {
  return <GoalsScreen initial={await pageView("goals", await params)} />;
}
