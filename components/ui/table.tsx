import clsx from "clsx";
import type { ReactNode } from "react";

/** A heading, or one with classes such as "text-right". */
type Column = string | [heading: string, className: string];

/** `children` are the rows. It scrolls sideways by itself where the screen is too narrow. */
export function Table({
  label,
  columns,
  children,
}: {
  label: string;
  columns: Column[];
  children: ReactNode;
}): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div tabIndex={0} className="panel relative overflow-x-auto">
      <table aria-label={label} className="rows">
        <thead>
          <tr>
            {columns.map((column) => {
              const [heading, className] = typeof column === "string" ? [column] : column;
              return (
                <th key={heading} scope="col" className={className}>
                  <span className={clsx(heading === "Actions" && "sr-only")}>{heading}</span>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
