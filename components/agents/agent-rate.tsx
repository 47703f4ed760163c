import type { ReactNode } from "react";
import { type Loaded, useView } from "@/components/data/use-view";
import { RateSection } from "@/components/statistics/rate-section";
import { RateTile, Tile } from "@/components/statistics/tile";
import { useZone } from "@/components/statistics/use-zone";
import { LoadingPanel } from "@/components/ui/loading-panel";
import type { RateFigures } from "@/lib/features/stats/rate-figures";

const LABEL = "Wrong-answer rate, last 30 days";

function useRate(agentId: string): Loaded<RateFigures | undefined> {
  return useView("agentRate", { agentId, zone: useZone() });
}

export function AgentRateTile({ agentId }: { agentId: string }): ReactNode {
  const { data, error } = useRate(agentId);
  const waiting = (
    <Tile label={LABEL} value={null}>
      {error ? "Could not be loaded" : "Loading…"}
    </Tile>
  );
  return <dl>{data ? <RateTile label={LABEL} of={data.total} /> : waiting}</dl>;
}

export function AgentRate({ agentId }: { agentId: string }): ReactNode {
  return <LoadingPanel of={useRate(agentId)}>{(rate) => <RateSection of={rate} />}</LoadingPanel>;
}
