import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { RateSection } from "@/components/statistics/rate-section";
import { useZone } from "@/components/statistics/use-zone";
import { LoadingPanel } from "@/components/ui/loading-panel";

export function AgentRate({ agentId }: { agentId: string }): ReactNode {
  const view = useView("agentRate", { agentId, zone: useZone() });
  return <LoadingPanel of={view}>{(rate) => <RateSection of={rate} />}</LoadingPanel>;
}
