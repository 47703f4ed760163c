import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TokensScreen } from "@/components/accounts/tokens-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "API tokens" };

export default async function Page(): Promise<ReactNode> {
  return <TokensScreen initial={await pageView("tokens")} />;
}
