import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CallersScreen } from "@/components/privacy/callers-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Callers" };

export default async function Page(): Promise<ReactNode> {
  return <CallersScreen initial={await pageView("callers")} />;
}
