import { Triangle } from "lucide-react";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { FEWEST_FOR_PERCENT } from "@/lib/features/stats/wording";
import type { ChartProps } from "./rate-chart";

const RateChart = dynamic(() => import("./rate-chart"), { ssr: false });

export const CHART_OR_TABLE: [string, string][] = [
  ["chart", "Chart"],
  ["table", "Table"],
];

export const UNIT_TITLES = { day: "Day", week: "Week", month: "Month" };

export function ChartLegend({ promotions, rollbacks }: Record<"promotions" | "rollbacks", ReactNode>): ReactNode {
  return (
    <>
      <span>
        <Triangle className="size-2.5 fill-good text-good" />
        {promotions}
      </span>
      <span>
        <Triangle className="size-2.5 rotate-180 fill-accent text-accent" />
        {rollbacks}
      </span>
      <span>
        <span className="size-2 rounded-full border-[1.5px] border-info" /> Fewer than {FEWEST_FOR_PERCENT} calls
      </span>
    </>
  );
}

/** `of` names the rate, and `children` stand under it. */
export function ChartPanel({
  of,
  empty,
  children,
  ...chart
}: ChartProps & { of: string; empty: string; children: ReactNode }): ReactNode {
  return (
    <div className="panel">
      {chart.points.some(({ whole }) => whole > 0) ? (
        <div role="img" aria-label={`${of} over time. Choose Table for its numbers.`} className="h-56 px-2 pt-2 pb-1">
          <RateChart {...chart} />
        </div>
      ) : (
        <p className="px-4 py-10 text-center text-muted">{empty}</p>
      )}
      <div className="flex flex-wrap items-center gap-x-5 gap-y-1 border-t px-4 py-2 text-xs text-muted *:flex *:items-center *:gap-1.5">
        {children}
      </div>
    </div>
  );
}
