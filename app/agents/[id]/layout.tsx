import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { AgentFrame } from "@/components/shell/agent-frame";
import { pageView } from "@/lib/server/request";

export default async function Layout({
  params,
  children,
}: Pick<PageProps, "params"> & { children: ReactNode }): Promise<ReactNode> {
  return (
    <>
      <AgentFrame initial={await pageView("agentFrame", await params)} />
      {children}
    </>
  );
}
