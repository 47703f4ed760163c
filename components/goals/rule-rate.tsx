import type { ReactNode } from "react";
import { FigureLink } from "@/components/statistics/figure-link";
import { counted, formatNumber } from "@/lib/base/wording";
import type { RatedRule } from "@/lib/features/goals/goals-view";
import { percent } from "@/lib/features/stats/wording";
export function RuleRate({ calls: { read, broken } }: Pick<RatedRule, "calls">): ReactNode {
  if (read.value === 0) return <span className="text-[13px] whitespace-nowrap text-muted">No call yet</span>;
  const share = broken.value > 0 && percent(broken.value, read.value);
  return (
    <span className="text-[13px] whitespace-nowrap text-muted">
      <FigureLink of={broken} className={broken.value > 0 ? "font-medium text-bad" : undefined}>
        Broken in {formatNumber(broken.value)}
      </FigureLink>{" "}
      of <FigureLink of={read}>{counted(read.value, "call")}</FigureLink>
      {share && ` (${share})`}
    </span>
  );
}
