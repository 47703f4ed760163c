import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PrivacyScreen } from "@/components/privacy/privacy-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Privacy" };

export default async function Page(): Promise<ReactNode> {
  return <PrivacyScreen initial={await pageView("privacy")} />;
}
