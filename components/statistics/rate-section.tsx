import { Triangle } from "lucide-react";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { FilterChips } from "@/components/ui/filters";
import { Section } from "@/components/ui/headings";
import { Table } from "@/components/ui/table";
import { counted } from "@/lib/base/wording";
import type { RateFigures } from "@/lib/features/stats/rate-figures";
import { FEWEST_FOR_PERCENT } from "@/lib/features/stats/wording";
import { FigureLink, Share } from "./figure-link";

const RateChart = dynamic(() => import("@/components/charts/rate-chart"), { ssr: false });

const COUNTS = [
  ["checked", "Checked"],
  ["wrong", "Wrong"],
  ["inconclusive", "Could not be checked"],
  ["promotions", "Promotions"],
  ["rollbacks", "Rollbacks"],
] as const;

const UNITS = { day: "Day", week: "Week", month: "Month" };

function RateTable({ of: { unit, points } }: { of: RateFigures }): ReactNode {
  const headings = ["Rate", ...COUNTS.map(([, text]) => text)].map((text): [string, string] => [text, "text-right"]);
  return (
    <Table label="Wrong-answer rate" columns={[UNITS[unit], ...headings]}>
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
    <div className="panel">
      {total.checked.value > 0 ? (
        <div
          role="img"
          aria-label="The wrong-answer rate over time. Choose Table for its numbers."
          className="h-56 px-2 pt-2 pb-1"
        >
          <RateChart points={points} />
        </div>
      ) : (
        <p className="px-4 py-10 text-center text-muted">
          No real call from these dates has been checked. Simulated calls do not count here.
        </p>
      )}
      <div className="flex flex-wrap items-center gap-x-5 gap-y-1 border-t px-4 py-2 text-xs text-muted *:flex *:items-center *:gap-1.5">
        <span>
          <Triangle className="size-2.5 fill-good text-good" />
          <FigureLink of={total.promotions}>{counted(total.promotions.value, "promotion")}</FigureLink>
        </span>
        <span>
          <Triangle className="size-2.5 rotate-180 fill-accent text-accent" />
          <FigureLink of={total.rollbacks}>{counted(total.rollbacks.value, "rollback")}</FigureLink>
        </span>
        <span>
          <span className="size-2 rounded-full border-[1.5px] border-info" /> Fewer than {FEWEST_FOR_PERCENT} calls
        </span>
        {total.inconclusive.value > 0 && (
          <span className="ml-auto">
            Left out:{" "}
            <FigureLink of={total.inconclusive}>
              {counted(total.inconclusive.value, "call")} that could not be checked
            </FigureLink>
          </span>
        )}
      </div>
    </div>
  );
}

export function RateSection({ of }: { of: RateFigures }): ReactNode {
  const asTable = useAddress().get("rate") === "table";
  const choice = (
    <FilterChips
      label="Show the rate as"
      name="rate"
      options={[
        ["chart", "Chart"],
        ["table", "Table"],
      ]}
    />
  );
  return (
    <Section title={`Wrong-answer rate by ${of.unit}`} aside={choice}>
      {asTable ? <RateTable of={of} /> : <Chart of={of} />}
    </Section>
  );
}
