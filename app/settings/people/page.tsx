import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PeopleScreen } from "@/components/accounts/people-screen";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "People" };

export default async function Page(): Promise<ReactNode> {
  return <PeopleScreen initial={await pageView("people")} />;
}
