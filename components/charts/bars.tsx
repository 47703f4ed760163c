import clsx from "clsx";
import type { ReactNode } from "react";

export type Segment = { value: number; fill: string };

/** Only a picture of the numbers beside it. `fill` is a background class. */
export function Bar({
  segments,
  most,
  className = "h-2",
}: {
  segments: Segment[];
  most: number;
  className?: string;
}): ReactNode {
  return (
    <div aria-hidden className={clsx("flex gap-px overflow-hidden rounded-sm bg-raised", className)}>
      {segments
        .filter(({ value }) => value > 0)
        .map(({ value, fill }) => (
          <div key={fill} className={clsx("min-w-0.5", fill)} style={{ width: `${(100 * value) / most}%` }} />
        ))}
    </div>
  );
}

export function Swatch({ fill }: { fill: string }): ReactNode {
  return <span aria-hidden className={clsx("inline-block size-2.5 shrink-0 rounded-xs", fill)} />;
}
