"use client";

import clsx from "clsx";
import { Download, ListFilter } from "lucide-react";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { SAMPLE_FIGURES, SampleBanner } from "@/components/shell/sample-banner";
import { buttonClass } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/headings";
import { NewRows, useHeldRows } from "@/components/ui/new-rows";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { counted, formatNumber } from "@/lib/base/wording";
import { dollars } from "@/lib/engine/models/spend";
import type { Cell, Column, Row } from "@/lib/features/stats/listing";
import type { RowsView } from "@/lib/features/stats/statistics-view";
import { NO_DATA, timeSpan } from "@/lib/features/stats/wording";

const NUMBERS = { count: formatNumber, seconds: timeSpan, dollars };

function shown(cell: Cell | undefined, { kind }: Column): ReactNode {
  if (cell === null || cell === undefined || cell === "") return NO_DATA;
  if (kind === "text") return cell;
  return kind === "time" ? <Time iso={String(cell)} /> : NUMBERS[kind](Number(cell));
}

function Rows({ title, columns, rows }: { title: string; columns: Column[]; rows: Row[] }): ReactNode {
  return (
    <Table label={title} columns={columns.map(({ heading, kind }) => [heading, kind in NUMBERS ? "text-right" : ""])}>
      {rows.map(({ id, href, cells }) => (
        <tr key={id} className="relative text-[13px] hover:bg-raised/60">
          {columns.map((column, at) =>
            at === 0 ? (
              <td key={column.heading} className="w-full max-w-0 min-w-56">
                <Link
                  href={href}
                  prefetch={false}
                  title={String(cells[0])}
                  className="line-clamp-2 font-medium whitespace-normal after:absolute after:inset-0"
                >
                  {shown(cells[0], column)}
                </Link>
              </td>
            ) : (
              <td
                key={column.heading}
                className={clsx("max-w-52 truncate text-muted", column.kind in NUMBERS && "text-right")}
              >
                {shown(cells[at], column)}
              </td>
            ),
          )}
        </tr>
      ))}
    </Table>
  );
}

export function RowsScreen({ initial }: { initial: RowsView }): ReactNode {
  const [params, address] = [useSearchParams(), useAddress()];
  const view = useView("statisticsRows", Object.fromEntries(params), { initial });
  const { title, scope, columns, rows, paging } = view.data;
  const held = useHeldRows(rows, view.shownUrl);
  const back = (
    <Link href={`/statistics?${scope.search}`} className="hover:text-ink">
      Statistics
    </Link>
  );
  return (
    <>
      <PageHeader title={title} above={back}>
        <a href={`/statistics/export?${params}`} download className={buttonClass()}>
          <Download /> Download CSV
        </a>
      </PageHeader>
      {scope.isSample && <SampleBanner>{SAMPLE_FIGURES}</SampleBanner>}
      <p className="text-[13px] text-muted">
        <b className="font-medium text-ink">{counted(paging.total, "row")}</b> · {scope.words}
      </p>
      <LoadProblem of={view} />
      <div>
        <NewRows of={held} />
        {paging.total > 0 ? (
          <Rows title={title} columns={columns} rows={held.rows} />
        ) : (
          <Empty icon={ListFilter} title="There are no such rows" />
        )}
      </div>
      <Pager paging={paging} onPage={(page) => address.set({ page })} />
    </>
  );
}
