import { type ReactNode, type SyntheticEvent, useMemo, useRef, useState } from "react";
import { useShortcut } from "@/components/ui/shortcuts";
import { counted } from "@/lib/base/wording";
import type { Tallies } from "@/lib/features/review/candidate-view";
import type { RoundView } from "@/lib/features/review/repair-view";
import type { MatrixRow } from "./cells";
import { MatrixLine } from "./matrix-line";
import { type Place, placeAfter } from "./place-after";
import { ROW_HEIGHT, useRowsInView } from "./use-rows-in-view";

function totalOf(tallies: Tallies): string {
  const sum = (part: "passes" | "tries"): number =>
    Object.values(tallies).reduce((total, tally) => total + tally[part], 0);
  return sum("tries") === 0 ? "No tries" : `${sum("passes")} of ${counted(sum("tries"), "try", "tries")} passed`;
}

function placeOf({ target }: SyntheticEvent): Place | null {
  const data = target instanceof Element ? target.closest("button")?.dataset : undefined;
  return data?.case && data.cell ? { case: data.case, cell: data.cell } : null;
}

function Gap({ rows }: { rows: number }): ReactNode {
  return rows > 0 && <tr style={{ height: rows * ROW_HEIGHT }} />;
}

type Props = { round: RoundView; base: number; rows: MatrixRow[]; onOpen(place: Place): void };

/** One tab stop, with arrow keys inside it. */
export function MatrixTable({ round, base, rows, onOpen }: Props): ReactNode {
  const body = useRef<HTMLTableSectionElement>(null);
  const [from, to] = useRowsInView(body, rows.length);
  const drawn = rows.slice(from, to);
  const [visited, setVisited] = useState<Place | null>(null);
  const isDrawn = drawn.some(({ id }) => id === visited?.case);
  const stop = isDrawn ? visited : { case: drawn[0]?.id, cell: round.candidates[0]?.letter };
  const columns = useMemo(
    () => [
      { short: "Live", title: `Live (v${base})`, total: totalOf(round.liveTallies) },
      ...round.candidates.map(({ letter, title, tallies }) => ({
        short: letter,
        title: `${letter} · ${title}`,
        total: totalOf(tallies),
      })),
    ],
    [round, base],
  );
  const focus = (selector: string): void => body.current?.querySelector<HTMLElement>(selector)?.focus();
  useShortcut("m", "Go to the replays, where arrow keys move", () => focus("[tabindex='0']"));

  return (
    <div className="panel max-lg:overflow-x-auto">
      <table
        aria-rowcount={rows.length + 1}
        className="rows text-[13px] [&_tbody_:is(td,th)]:py-1! max-md:[&_tbody_td]:px-1! max-md:[&_tbody_th]:px-2!"
      >
        <thead className="sticky top-0 z-10 shadow-[0_1px_var(--color-line)] *:*:bg-panel *:*:first:rounded-tl-xl *:*:last:rounded-tr-xl">
          <tr aria-rowindex={1}>
            <th className="w-full max-md:px-2!">The caller said</th>
            {columns.map(({ short, title, total }) => (
              <th key={title} className="max-md:px-1! max-md:text-center md:min-w-44">
                <span className="text-[13px] text-ink md:hidden">{short}</span>
                <span className="block text-[13px] text-ink max-md:hidden">{title}</span>
                <span className="font-normal max-md:hidden">{total}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody
          ref={body}
          className="[overflow-anchor:none]"
          onFocus={(event) => setVisited(placeOf(event))}
          onClick={(event) => {
            const place = placeOf(event);
            if (place) onOpen(place);
          }}
          onKeyDown={(event) => {
            const next = visited && placeAfter(event, rows, visited);
            if (next) focus(`[data-case="${CSS.escape(next.case)}"][data-cell="${next.cell}"]`);
          }}
        >
          <Gap rows={from} />
          {drawn.map((row, offset) => (
            <MatrixLine
              key={row.id}
              row={row}
              index={from + offset}
              live={round.liveTallies[row.id]}
              tabStop={row.id === stop?.case ? (stop.cell ?? null) : null}
            />
          ))}
          <Gap rows={rows.length - to} />
          {rows.length === 0 && (
            <tr>
              <td colSpan={columns.length + 1} className="h-20 text-center text-muted">
                No turn matches this filter.
              </td>
            </tr>
          )}
        </tbody>
      </table>
    </div>
  );
}
