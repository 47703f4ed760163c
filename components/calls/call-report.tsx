import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Call, QaResult } from "@/lib/engine/calls/call";
import { Fields } from "./tool-event";

function Qa({ node, tags, score, sentiment, summary }: QaResult): ReactNode {
  return (
    <div className="space-y-1">
      <p className="font-medium">
        {[node ?? "The whole call", score !== null && `score ${score}`, sentiment].filter(Boolean).join(" · ")}
      </p>
      {summary && <p className="text-muted">{summary}</p>}
      {[...tags.entries()].map(([position, { tag, reason }]) => (
        <p key={position} className="flex flex-wrap items-center gap-x-2 text-muted">
          <Badge tone="warn" label={tag} /> {reason}
        </p>
      ))}
    </div>
  );
}

/** What Dograh itself made of a call. */
export function CallReport({ extracted = {}, qa = [] }: Pick<Call, "extracted" | "qa">): ReactNode {
  return (
    <>
      {Object.keys(extracted).length > 0 && (
        <section aria-label="Extracted variables" className="space-y-1 border-t pt-3 text-[13px] wrap-anywhere">
          <h3 className="caption">Extracted variables</h3>
          <Fields value={extracted} />
        </section>
      )}
      {qa.length > 0 && (
        <section aria-label="Dograh's QA" className="space-y-2 border-t pt-3 text-[13px] wrap-anywhere">
          <h3 className="caption">Dograh's QA</h3>
          {[...qa.entries()].map(([position, result]) => (
            <Qa key={position} {...result} />
          ))}
        </section>
      )}
    </>
  );
}
