import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { CartesianGrid, Line, LineChart, ReferenceLine, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { counted, formatNumber } from "@/lib/base/wording";
import type { Releases } from "@/lib/features/stats/rate-figures";
import type { Figure } from "@/lib/features/stats/rows-query";
import { FEWEST_FOR_PERCENT, percent } from "@/lib/features/stats/wording";

/** The rate is `part` out of `whole`. */
type Point = Releases & { label: string; part: Figure; whole: number };

/** `says` follows "3 of 40 calls". `top` is the axis's end, where it should not follow the rates. */
export type ChartProps = { points: Point[]; says: string; top?: number };

const AXIS = { tickLine: false, axisLine: false, tick: { fill: "var(--color-muted)", fontSize: 12 } };

const rateOf = ({ part, whole }: Point): number | null => (whole > 0 ? (100 * part.value) / whole : null);

function Summary({
  point: { label, part, whole, promotions, rollbacks },
  says,
}: {
  point: Point;
  says: string;
}): ReactNode {
  const share = percent(part.value, whole);
  return (
    <div className="floating px-3 py-2">
      <p className="font-medium">{label}</p>
      <p>
        {formatNumber(part.value)} of {counted(whole, "call")} {says}
        {share && ` (${share})`}
      </p>
      <p className="text-muted">
        {counted(promotions.value, "promotion")}, {counted(rollbacks.value, "rollback")}
      </p>
    </div>
  );
}

/** A hollow dot rests on few calls. */
function Dot({ cx, cy, payload }: { cx?: number; cy?: number; payload?: Point }): ReactNode {
  const calls = payload?.whole ?? 0;
  const fill = calls < FEWEST_FOR_PERCENT ? "var(--color-panel)" : "var(--color-info)";
  return calls > 0 && <circle cx={cx} cy={cy} r={3} fill={fill} stroke="var(--color-info)" strokeWidth={1.5} />;
}

function Marks({ point, viewBox }: { point: Point; viewBox?: { x: number; y: number } }): ReactNode {
  const [x, y] = [viewBox?.x ?? 0, viewBox?.y ?? 0];
  return (
    <g transform={`translate(${x} ${y})`}>
      {point.promotions.value > 0 && <path d="M-4-13h8l-4-7z" fill="var(--color-good)" />}
      {point.rollbacks.value > 0 && <path d="M-4-10h8l-4 7z" fill="var(--color-accent)" />}
    </g>
  );
}

/** For the eye and the mouse. The table beside it serves everyone else. */
export default function RateChart({ points, says, top }: ChartProps): ReactNode {
  const router = useRouter();
  const at = (label: unknown): Point | undefined => points.find(({ part }) => part.href === label);
  const released = points.filter(({ promotions, rollbacks }) => promotions.value + rollbacks.value > 0);
  return (
    <ResponsiveContainer>
      <LineChart
        data={points}
        accessibilityLayer={false}
        margin={{ top: 24, right: 16 }}
        style={{ cursor: "pointer" }}
        onClick={({ activeLabel }) => activeLabel && router.push(String(activeLabel))}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...AXIS}
          dataKey="part.href"
          tickFormatter={(href) => at(href)?.label ?? ""}
          minTickGap={32}
          tickMargin={8}
          padding={{ left: 12, right: 12 }}
        />
        <YAxis {...AXIS} width={44} unit="%" domain={[0, top ?? "auto"]} allowDecimals={false} />
        {released.map((point) => (
          <ReferenceLine
            key={point.part.href}
            x={point.part.href}
            stroke="var(--color-line-strong)"
            strokeDasharray="2 4"
            label={<Marks point={point} />}
          />
        ))}
        <Tooltip
          isAnimationActive={false}
          filterNull={false}
          cursor={{ stroke: "var(--color-muted)" }}
          content={({ label }) => {
            const point = at(label);
            return point && <Summary point={point} says={says} />;
          }}
        />
        <Line
          dataKey={rateOf}
          stroke="var(--color-info)"
          strokeWidth={2}
          dot={<Dot />}
          activeDot={false}
          isAnimationActive={false}
        />
      </LineChart>
    </ResponsiveContainer>
  );
}
