import type { ReactNode } from "react";
import { CHART_OR_TABLE, ChartLegend, ChartPanel, UNIT_TITLES } from "@/components/charts/chart-panel";
import { useAddress } from "@/components/data/use-address";
import { FigureLink } from "@/components/statistics/figure-link";
import { FilterMenu } from "@/components/ui/filter-menu";
import { FilterChips } from "@/components/ui/filters";
import { Table } from "@/components/ui/table";
import type { GoalFigures, GoalRate } from "@/lib/features/stats/goal-figures";
import { decidedIn, GoalShare } from "./goal-counts";

type Trend = NonNullable<GoalFigures["trend"]>;

export const GOAL_COLUMNS = ["Rate", "Met", "Missed", "Cannot tell"].map((text): [string, string] => [
  text,
  "text-right",
]);

export function GoalCells({ of }: { of: GoalRate }): ReactNode {
  return (
    <>
      <td>
        <GoalShare of={of} />
      </td>
      {[of.met, of.missed, of.inconclusive].map((count) => (
        <td key={count.href}>
          <FigureLink of={count} />
        </td>
      ))}
    </>
  );
}

/** Chooses the goal whose rate is shown, and how. */
export function GoalViews({ goals }: { goals: [key: string, name: string][] }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-2">
      {goals.length > 1 && <FilterMenu label="Goal" name="goal" options={[...new Map(goals)]} />}
      <FilterChips label="Show the goal's rate as" name="goalRate" options={CHART_OR_TABLE} />
    </div>
  );
}

export function GoalTrend({ of: { unit, points } }: { of: Trend }): ReactNode {
  if (useAddress().get("goalRate") === "table")
    return (
      <Table label="The goal's rate" columns={[UNIT_TITLES[unit], ...GOAL_COLUMNS]}>
        {points.toReversed().map((point) => (
          <tr key={point.met.href} className="text-right text-[13px] whitespace-nowrap">
            <th scope="row" className="text-left font-medium">
              {point.label}
            </th>
            <GoalCells of={point} />
          </tr>
        ))}
      </Table>
    );
  return (
    <ChartPanel
      of="The goal's rate"
      says="met the goal"
      top={100}
      points={points.map((point) => ({ ...point, part: point.met, whole: decidedIn(point) }))}
      empty="No real call from these dates met or missed this goal. Simulated calls do not count here."
    >
      <ChartLegend promotions="Promotion" rollbacks="Rollback" />
    </ChartPanel>
  );
}
