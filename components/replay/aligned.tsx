import clsx from "clsx";
import type { ReactNode } from "react";

/** `rows` has the same length in every column, so that a turn stands level with its counterpart. */
export type Column = { title: string; head?: ReactNode; rows: ReactNode[] };

export function Aligned({ columns }: { columns: Column[] }): ReactNode {
  return (
    <div className={clsx("grid gap-x-4 gap-y-4 sm:gap-y-0", columns.length > 1 && "sm:grid-cols-2")}>
      {columns.map(({ title, head, rows }) => (
        <section
          key={title}
          aria-label={title}
          className="grid min-w-0 grid-cols-1 rounded-xl border pb-3 sm:grid-rows-subgrid"
          style={{ gridRow: `span ${rows.length + 1}` }}
        >
          <div className="space-y-2 border-b px-3 py-2.5">
            <h3 className="font-semibold">{title}</h3>
            {head}
          </div>
          {[...rows.entries()].map(([position, row]) => (
            <div key={position} className="space-y-2 px-3 pt-3 empty:p-0">
              {row}
            </div>
          ))}
        </section>
      ))}
    </div>
  );
}
