import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { counted } from "@/lib/base/wording";
import { GoalShare } from "./goal-counts";
import { GOAL_COLUMNS, GoalCells, GoalTrend, GoalViews } from "./goal-trend";

/** So that a row for each of many agents does not push the rest of the page away. */
const FOLD_AFTER = 8;

/** The goals of one agent with the chosen one over time, or the main goal of each agent. */
export function GoalRates({ scope }: { scope: Record<string, string | null> }): ReactNode {
  const view = useView("goalRates", { ...scope, goal: useAddress().get("goal") });
  const [unfolded, setUnfolded] = useState(false);
  const { rows = [], trend } = view.data ?? {};
  if (rows.length === 0) return <LoadProblem of={view} />;
  const listed = unfolded || trend ? rows : rows.slice(0, FOLD_AFTER);
  const shown = rows.find(({ key }) => key === trend?.key);
  return (
    <>
      <Section title={trend ? "Goals" : "Each agent's main goal"}>
        <LoadProblem of={view} />
        <Table label="Goals" columns={["Goal", ...GOAL_COLUMNS, ["Rate in the period before", "text-right"]]}>
          {listed.map((row) => (
            <tr key={`${row.agent.id} ${row.name}`} className="text-right text-[13px] whitespace-nowrap">
              <th scope="row" className="w-full min-w-44 text-left font-medium whitespace-normal wrap-anywhere">
                <Link href={`/agents/${row.agent.id}?goal=${row.key}`} prefetch={false}>
                  {!trend && <span className="font-normal text-muted">{row.agent.name} · </span>}
                  {row.name}
                </Link>
              </th>
              <GoalCells of={row} />
              <td>
                <GoalShare of={row.before} />
              </td>
            </tr>
          ))}
        </Table>
        {listed.length < rows.length && (
          <Button look="quiet" className="self-center" onClick={() => setUnfolded(true)}>
            Show {counted(rows.length - listed.length, "more agent")}
          </Button>
        )}
      </Section>
      {trend && (
        <Section
          title={`“${shown?.name}” by ${trend.unit}`}
          aside={<GoalViews goals={rows.map(({ key, name }) => [key, name])} />}
        >
          <GoalTrend of={trend} />
        </Section>
      )}
    </>
  );
}
