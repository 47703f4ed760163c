import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Choice } from "@/lib/engine/knowledge/choices";
import { LINES, type Reason, WHY_NOT } from "@/lib/engine/knowledge/table";
import type { UnderstoodRow, UnderstoodView } from "@/lib/features/agents/understood-view";
import type { Correction } from "./correct-dialog";

type Props = {
  document: string;
  table: NonNullable<UnderstoodView["table"]>;
  designs: boolean;
  onChoose(choice: Choice): void;
  onCorrect(cell: Correction): void;
};

const whyNot = (why: Reason | null): string =>
  why === "chosen" || !why ? "Not for callers" : `Not for callers: ${WHY_NOT[why]}`;

/** Readers keep struck-out words between two pairs of tildes. */
function Written({ text }: { text: string }): ReactNode {
  return [...text.split("~~").entries()].map(([at, part]) => (at % 2 ? <s key={at}>{part}</s> : part));
}

function Facts({ row: { facts, cells, forCallers, why } }: { row: UnderstoodRow }): ReactNode {
  if (!forCallers) return <span className="text-muted">{whyNot(why)}</span>;
  const leftOut = cells.flatMap((cell) => cell.leftOut);
  return (
    <ul className="space-y-0.5">
      {[...facts.entries()].map(([at, { about, value, unsettled }]) => (
        <li key={at}>
          <span className="text-muted">{about}:</span> <span className="font-medium">{value}</span>{" "}
          {unsettled && <Badge label="Unconfirmed" tone="warn" />}
        </li>
      ))}
      {[...leftOut.entries()].map(([at, aside]) => (
        <li key={at} className="text-muted">
          Left out “<Written text={aside.text} />
          ”: {WHY_NOT[aside.why]}
        </li>
      ))}
      {facts.length === 0 && <li className="text-muted">No value</li>}
    </ul>
  );
}

export function UnderstoodTable({
  document,
  table: { heading, columns, rows },
  designs,
  onChoose,
  onCorrect,
}: Props): ReactNode {
  const where = { document, table: heading };
  const isLines = heading === LINES;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and a viewer has nothing inside to focus.
    <div tabIndex={0} className="panel relative overflow-x-auto">
      <table className="rows text-[13px] [&_td]:px-3 [&_td]:py-1.5 [&_td]:align-top [&_th]:px-3 [&_th]:align-top">
        <thead>
          <tr>
            <th className="w-0">For callers</th>
            {columns.map(({ name, forCallers, why }) => (
              <th key={name}>
                {isLines ? (
                  "Line"
                ) : (
                  <label className="flex min-h-6 items-center gap-1.5">
                    <input
                      type="checkbox"
                      className="accent-accent"
                      aria-label={`Column ${name} is for callers`}
                      checked={forCallers}
                      disabled={!designs}
                      onChange={() => onChoose({ kind: "column", ...where, column: name, forCallers: !forCallers })}
                    />
                    {name}
                  </label>
                )}
                {!forCallers && <span className="block w-32 font-normal whitespace-normal">{whyNot(why)}</span>}
              </th>
            ))}
            <th className="right-0 w-2/5 min-w-56 lg:sticky border-l bg-panel">Understood as</th>
          </tr>
        </thead>
        <tbody>
          {[...rows.entries()].map(([position, row]) => (
            <tr key={position}>
              <td>
                <label className="flex min-h-6 items-center gap-1.5 text-xs whitespace-nowrap text-muted">
                  <input
                    type="checkbox"
                    className="accent-accent"
                    aria-label={`${row.name}, ${row.place}, is for callers`}
                    checked={row.forCallers}
                    disabled={!designs}
                    onChange={() => onChoose({ kind: "row", ...where, row: row.name, forCallers: !row.forCallers })}
                  />
                  {row.place.replace(/^.*, /, "")}
                </label>
              </td>
              {columns.map(({ name, forCallers }, at) => {
                const { text = "", corrected = null } = row.cells[at] ?? {};
                const content =
                  corrected === null ? (
                    <Written text={text} />
                  ) : (
                    <>
                      <s className="text-muted">{text}</s> {corrected}
                    </>
                  );
                return (
                  <td key={name} className={clsx(!(forCallers && row.forCallers) && "bg-raised/60 text-muted")}>
                    {designs ? (
                      <button
                        type="button"
                        title="Correct"
                        className="min-h-6 w-full min-w-6 text-left decoration-dotted underline-offset-4 hover:underline"
                        onClick={() =>
                          onCorrect({
                            kind: "cell",
                            ...where,
                            row: row.name,
                            column: name,
                            was: text,
                            value: corrected ?? text,
                          })
                        }
                      >
                        <span className="sr-only">Correct </span>
                        {content}
                      </button>
                    ) : (
                      content
                    )}
                  </td>
                );
              })}
              <td className="right-0 border-l bg-panel leading-6 lg:sticky">
                <Facts row={row} />
              </td>
            </tr>
          ))}
          {rows.length === 0 && (
            <tr>
              <td colSpan={columns.length + 2} className="text-muted">
                No row matches.
              </td>
            </tr>
          )}
        </tbody>
      </table>
    </div>
  );
}
