import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { describeSpend } from "@/lib/engine/models/spend";

export function Estimate({ failureId, thorough }: { failureId: string; thorough?: boolean }): ReactNode {
  const { data, error } = useView("estimate", { failureId, thorough: thorough ? "true" : null });
  if (!data)
    return (
      <p className="mt-2 text-[13px] text-muted">{error ? "No estimate could be made." : "Working out an estimate…"}</p>
    );
  const { spend, usesEndpoint, fits } = data;
  return (
    <p className="mt-2 text-[13px] text-muted">
      {spend && <span className="text-ink">Estimate for one round: {describeSpend(spend)}. </span>}
      {usesEndpoint
        ? "The judge adds up to one request for each new reply."
        : "This runs on the built-in model, which is a 3.4 GB download the first time."}
      {!fits && (
        <span className="text-warn"> That is more than the limits in Settings leave, so it may stop early.</span>
      )}
    </p>
  );
}
