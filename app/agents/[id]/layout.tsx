import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { AgentFrame } from "@/components/shell/agent-frame";
import { pageView } from "@/lib/server/request";

export default async function Layout({
  params,
  children,
}: Pick<PageProps, "params"> & { children: ReactNode }): Promise<ReactNode> {
  const { id } = await params;
  return (
    <>
      <AgentFrame initial={await pageView("agentFrame", { id })} live={await pageView("live", { agentId: id })} />
      {children}
    </>
  );
}
