import type { ReactNode } from "react";
import { Bar } from "@/components/charts/bars";
import { useAddress } from "@/components/data/use-address";
import { FilterChips } from "@/components/ui/filters";
import { Section } from "@/components/ui/headings";
import { Table } from "@/components/ui/table";
import type { CandidateFigures } from "@/lib/features/stats/candidate-figures";
import { FigureLink, Share } from "./figure-link";
import { FILLS } from "./fills";

const COUNTS = [
  ["proposed", "Proposed"],
  ["failed", "By replay"],
  ["refused", "By people"],
  ["inconclusive", "Not enough evidence"],
] as const;

export function Breakdowns({ of: { byOperator, byAgent, byTime } }: { of: CandidateFigures }): ReactNode {
  const usual = { by: "operator", heading: "Kind of patch", rows: byOperator };
  const ways = [
    usual,
    { by: "agent", heading: "Agent", rows: byAgent },
    { by: "time", heading: byTime.unit === "week" ? "Week" : "Month", rows: byTime.rows },
  ];
  const chosen = useAddress().get("by");
  const { heading, rows } = ways.find(({ by }) => by === chosen) ?? usual;
  const headings = [...COUNTS.map(([, text]) => text), "Rejected"].map((text): [string, string] => [
    text,
    "text-right",
  ]);
  return (
    <Section
      title="Where rejections fall"
      aside={<FilterChips label="Split by" name="by" options={ways.map((way) => [way.by, way.heading])} />}
    >
      <Table label={`Rejections by ${heading.toLowerCase()}`} columns={[[heading, "w-1/3"], ...headings]}>
        {rows.map((row) => (
          <tr key={row.proposed.href} className="text-[13px]">
            <th scope="row" title={row.label} className="max-w-0 min-w-40 truncate font-medium">
              {row.label}
            </th>
            {COUNTS.map(([count]) => (
              <td key={count} className="text-right">
                <FigureLink of={row[count]} />
              </td>
            ))}
            <td className="w-1/4 min-w-48">
              <div className="flex items-center gap-3">
                <Bar
                  className="h-2 flex-1"
                  most={row.proposed.value}
                  segments={(["failed", "refused"] as const).map((fate) => ({
                    value: row[fate].value,
                    fill: FILLS[fate],
                  }))}
                />
                <span className="w-16 text-right whitespace-nowrap">
                  <Share part={row.rejected} whole={row.proposed} />
                </span>
              </div>
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
