import type { ReactNode } from "react";

const ROW_WIDTHS = ["w-2/5", "w-1/2", "w-1/3", "w-3/5"];

/** A list that is on its way. */
export function Skeleton(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="panel divide-y motion-safe:animate-pulse">
      {ROW_WIDTHS.map((width) => (
        <div key={width} className="space-y-2.5 p-4">
          <div className={`h-3 rounded-sm bg-line ${width}`} />
          <div className="h-2.5 w-1/4 rounded-sm bg-raised" />
        </div>
      ))}
    </div>
  );
}

/** A page that is on its way: its title, its controls and its list. */
export function PageSkeleton(): ReactNode {
  return (
    <>
      <div className="h-7 w-40 rounded-lg bg-raised" />
      <div className="h-8 w-96 max-w-full rounded-lg bg-raised/60" />
      <Skeleton />
    </>
  );
}
