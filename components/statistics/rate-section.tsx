import type { ReactNode } from "react";
import { CHART_OR_TABLE, ChartLegend, ChartPanel, UNIT_TITLES } from "@/components/charts/chart-panel";
import { useAddress } from "@/components/data/use-address";
import { FilterChips } from "@/components/ui/filters";
import { Section } from "@/components/ui/headings";
import { Table } from "@/components/ui/table";
import { counted } from "@/lib/base/wording";
import type { RateFigures } from "@/lib/features/stats/rate-figures";
import { FigureLink, Share } from "./figure-link";

const COUNTS = [
  ["checked", "Checked"],
  ["wrong", "Wrong"],
  ["inconclusive", "Could not be checked"],
  ["promotions", "Promotions"],
  ["rollbacks", "Rollbacks"],
] as const;

function RateTable({ of: { unit, points } }: { of: RateFigures }): ReactNode {
  const headings = ["Rate", ...COUNTS.map(([, text]) => text)].map((text): [string, string] => [text, "text-right"]);
  return (
    <Table label="Wrong-answer rate" columns={[UNIT_TITLES[unit], ...headings]}>
      {points.toReversed().map((point) => (
        <tr key={point.wrong.href} className="text-right text-[13px] whitespace-nowrap">
          <th scope="row" className="text-left font-medium">
            {point.label}
          </th>
          <td>
            <Share part={point.wrong} whole={point.checked} />
          </td>
          {COUNTS.map(([field]) => (
            <td key={field}>
              <FigureLink of={point[field]} />
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

function Chart({ of: { total, points } }: { of: RateFigures }): ReactNode {
  return (
    <ChartPanel
      of="The wrong-answer rate"
      says="wrong"
      points={points.map((point) => ({ ...point, part: point.wrong, whole: point.checked.value }))}
      empty="No real call from these dates has been checked. Simulated calls do not count here."
    >
      <ChartLegend
        promotions={<FigureLink of={total.promotions}>{counted(total.promotions.value, "promotion")}</FigureLink>}
        rollbacks={<FigureLink of={total.rollbacks}>{counted(total.rollbacks.value, "rollback")}</FigureLink>}
      />
      {total.inconclusive.value > 0 && (
        <span className="ml-auto">
          Left out:{" "}
          <FigureLink of={total.inconclusive}>
            {counted(total.inconclusive.value, "call")} that could not be checked
          </FigureLink>
        </span>
      )}
    </ChartPanel>
  );
}

export function RateSection({ of }: { of: RateFigures }): ReactNode {
  const asTable = useAddress().get("rate") === "table";
  const choice = <FilterChips label="Show the rate as" name="rate" options={CHART_OR_TABLE} />;
  return (
    <Section title={`Wrong-answer rate by ${of.unit}`} aside={choice}>
      {asTable ? <RateTable of={of} /> : <Chart of={of} />}
    </Section>
  );
}
