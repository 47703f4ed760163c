import clsx from "clsx";
import type { ReactNode } from "react";

const STEP = 5;
const HEIGHT = 20;

type Props = { values: (number | null)[]; label: string; className?: string };

/** One bar per value, oldest first, in the text's colour. Null is a period without data. `label` says it in words. */
export function Sparkline({ values, label, className = "text-muted" }: Props): ReactNode {
  const most = Math.max(...values.map((value) => value ?? 0));
  const bars = values.map((value, index) => ({ value, x: index * STEP }));
  return (
    <svg role="img" width={values.length * STEP} height={HEIGHT} className={clsx("shrink-0", className)}>
      <title>{label}</title>
      {bars.map(({ value, x }) => {
        const height = value ? Math.max(3, Math.round((value / most) * HEIGHT)) : 1;
        const fill = value === null ? "fill-line" : value ? "fill-current" : "fill-line-strong";
        return <rect key={x} x={x} y={HEIGHT - height} width={STEP - 2} height={height} rx={0.5} className={fill} />;
      })}
    </svg>
  );
}
