import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AccountScreen } from "@/components/accounts/account-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Your account" };

export default async function Page(): Promise<ReactNode> {
  return <AccountScreen initial={await pageView("account")} />;
}
