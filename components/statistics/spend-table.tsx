import type { ReactNode } from "react";
import { Section } from "@/components/ui/headings";
import { Table } from "@/components/ui/table";
import { dollars } from "@/lib/engine/models/spend";
import type { Statistics } from "@/lib/features/stats/statistics";
import { FigureLink } from "./figure-link";

const WORK = [
  ["repairs", "Repairs"],
  ["checks", "Checking calls"],
  ["other", "Probes, questions and replays of edits"],
] as const;

const AMOUNTS = ["Model requests", "Price unknown", "Cost"].map((text): [string, string] => [text, "text-right"]);

export function SpendTable({ of: spend }: { of: Statistics["spend"] }): ReactNode {
  return (
    <Section title="What the spend went on">
      <Table label="Spend" columns={[["Work", "w-1/2"], ...AMOUNTS]}>
        {WORK.map(([work, label]) => (
          <tr key={work} className="text-right text-[13px]">
            <th scope="row" className="text-left font-medium">
              {label}
            </th>
            <td>
              <FigureLink of={spend[work].requests} />
            </td>
            <td>
              <FigureLink of={spend[work].unpriced} />
            </td>
            <td>
              <FigureLink of={spend[work].cost}>{dollars(spend[work].cost.value)}</FigureLink>
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
