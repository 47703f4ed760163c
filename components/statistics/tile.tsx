import type { ReactNode } from "react";
import type { Rate } from "@/lib/features/stats/rate-figures";
import { FEWEST_FOR_PERCENT, NO_DATA } from "@/lib/features/stats/wording";
import { FigureLink, Share } from "./figure-link";

/** One entry of a `dl`. `children` say what the value is made of. */
export function Tile({ label, value, children }: { label: string; value: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="panel min-w-0 px-4 py-3">
      <dt className="caption">{label}</dt>
      <dd className="mt-0.5 text-xl font-semibold tracking-tight">
        {value || <span className="text-muted">{NO_DATA}</span>}
      </dd>
      <dd className="mt-0.5 text-[13px] text-muted">{children}</dd>
    </div>
  );
}

export function RateTile({ label, of: { wrong, checked } }: { label: string; of: Rate }): ReactNode {
  return (
    <Tile label={label} value={<Share part={wrong} whole={checked} about="wrong" />}>
      {checked.value === 0 ? (
        "No real call was checked"
      ) : (
        <>
          {checked.value < FEWEST_FOR_PERCENT ? (
            "Only"
          ) : (
            <>
              <FigureLink of={wrong} /> of
            </>
          )}{" "}
          <FigureLink of={checked} /> checked {checked.value === 1 ? "call" : "calls"}
        </>
      )}
    </Tile>
  );
}
