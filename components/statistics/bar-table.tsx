import type { ReactNode } from "react";
import { Bar } from "@/components/charts/bars";
import type { Labelled } from "@/lib/features/stats/candidate-figures";
import { FigureLink } from "./figure-link";

/** Sorted bars that are their own table. */
export function BarTable({ label, rows, fill }: { label: string; rows: Labelled[]; fill: string }): ReactNode {
  const most = Math.max(...rows.map(({ value }) => value));
  return (
    <table aria-label={label} className="w-full text-[13px]">
      <tbody>
        {rows.map((row) => (
          <tr key={row.label} className="*:py-1.5">
            <th scope="row" className="w-36 pr-3 text-left font-normal">
              {row.label}
            </th>
            <td>
              <div className="flex items-center gap-3">
                <Bar segments={[{ value: row.value, fill }]} most={most} className="h-2 flex-1" />
                <span className="w-12 text-right">
                  <FigureLink of={row} />
                </span>
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
