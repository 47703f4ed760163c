import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { DOWNLOAD_SIZE } from "@/lib/engine/models/built-in/model-source";
import { describeSpend } from "@/lib/engine/models/spend";

export function Estimate({ failureId, thorough }: { failureId: string; thorough?: boolean }): ReactNode {
  const { data, error } = useView("estimate", { failureId, thorough: thorough ? "true" : null });
  if (!data)
    return (
      <p className="mt-2 text-[13px] text-muted">{error ? "No estimate could be made." : "Working out an estimate…"}</p>
    );
  const { spend, usesEndpoint, needsDownload, fits } = data;
  return (
    <p className="mt-2 text-[13px] text-muted">
      {spend && <span className="text-ink">Estimate: {describeSpend(spend)}. </span>}
      {!usesEndpoint && "This runs on the built-in model."}
      {needsDownload && ` It is a ${DOWNLOAD_SIZE} download the first time.`}
      {!fits && (
        <span className="text-warn">
          {" "}
          The limits in Settings leave too little room for that, so it will replay fewer calls, or may stop early.
        </span>
      )}
    </p>
  );
}
