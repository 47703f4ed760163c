import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { counted } from "@/lib/base/wording";
import { dollars } from "@/lib/engine/models/spend";
import type { Figure } from "@/lib/features/stats/rows-query";
import type { SpendFigures, Statistics } from "@/lib/features/stats/statistics";
import { timeSpan } from "@/lib/features/stats/wording";
import { FigureLink, Share } from "./figure-link";
import { RateTile, Tile } from "./tile";

const linked = (of: Figure, noun: string, plural?: string): ReactNode => (
  <FigureLink of={of}>{counted(of.value, noun, plural)}</FigureLink>
);

/** A cost is only a floor while some of its requests have no known price. */
function Cost({ of: { cost, requests, unpriced }, per = 1 }: { of: SpendFigures; per?: number }): ReactNode {
  const known = `${unpriced.value > 0 ? "≥ " : ""}${dollars(cost.value / per)}`;
  return <FigureLink of={cost}>{unpriced.value === requests.value ? "Price unknown" : known}</FigureLink>;
}

function WaitingTile({ zone }: { zone: string }): ReactNode {
  const { data: waiting, error } = useView("statisticsWaiting", { ...useAddress().pick("agentId"), zone });
  if (!waiting) {
    return (
      <Tile label="Repairs waiting now" value={null}>
        {error ? "Could not be loaded" : "Loading…"}
      </Tile>
    );
  }
  const oldest = waiting.oldest.value;
  return (
    <Tile label="Repairs waiting now" value={<FigureLink of={waiting.count} about="waiting" />}>
      {oldest ? (
        <>
          The oldest for{" "}
          <FigureLink of={waiting.oldest}>
            {timeSpan(Math.max(0, Math.floor((Date.now() - Date.parse(oldest)) / 1000)))}
          </FigureLink>
        </>
      ) : (
        "Nothing needs review"
      )}
    </Tile>
  );
}

export function KeyFigures({ of: { rate, fixes, period, candidates, spend } }: { of: Statistics }): ReactNode {
  const { edited, memory, outcomes } = candidates;
  const { promotions, rollbacks } = rate.total;
  const { total, repairs } = spend;
  const seconds = fixes.medianSeconds.value;
  return (
    <dl className="grid grid-cols-2 gap-4 lg:grid-cols-4">
      <RateTile label="Wrong-answer rate" of={rate.total} />
      <Tile
        label="Time to fix"
        value={seconds !== null && <FigureLink of={fixes.medianSeconds}>{timeSpan(seconds)}</FigureLink>}
      >
        {seconds === null ? "No fix was promoted" : <>Until promoted, median of {linked(fixes.count, "failure")}</>}
      </Tile>
      <WaitingTile zone={period.zone} />
      <Tile label="Rollbacks" value={<FigureLink of={rollbacks} about="rollbacks" />}>
        Against {linked(promotions, "promotion")}
      </Tile>
      <Tile label="Edited before approval" value={<Share {...edited} about="edited" />}>
        {edited.whole.value === 0 ? (
          "No patch was approved"
        ) : (
          <>
            <FigureLink of={edited.whole} /> approved, <FigureLink of={edited.part} /> of them edited
          </>
        )}
      </Tile>
      <Tile
        label="Reused from memory"
        value={<Share part={memory.proposed} whole={outcomes.proposed} about="reused" />}
      >
        {linked(memory.proposed, "patch", "patches")}, <FigureLink of={memory.promoted} /> promoted
      </Tile>
      <Tile label="Spend" value={total.requests.value > 0 && <Cost of={total} />}>
        {linked(total.requests, "model request")}
      </Tile>
      <Tile
        label="Spend per repair"
        value={repairs.requests.value > 0 && <Cost of={repairs} per={repairs.jobs.value} />}
      >
        {repairs.jobs.value > 0 ? <>Mean of {linked(repairs.jobs, "repair")}</> : "Nothing was spent on repairs"}
      </Tile>
    </dl>
  );
}
