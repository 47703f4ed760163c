import { Target } from "lucide-react";
import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { Tile } from "@/components/statistics/tile";
import { useZone } from "@/components/statistics/use-zone";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { GoalRow } from "@/lib/features/goals/goal-rows";
import type { GoalsOverview } from "@/lib/features/goals/overview-view";
import { GoalCounts, GoalShare, Recounting } from "./goal-counts";
import { GoalTrend, GoalViews } from "./goal-trend";

function Waiting({ agentId, of: { goals, suggested, rules } }: { agentId: string; of: GoalsOverview }): ReactNode {
  const broken = goals.filter(({ problem }) => problem).length;
  const lines = [
    goals.length === 0 && "Add a goal to see how many calls get their job done.",
    goals.length === 0 && suggested > 0 && `${counted(suggested, "goal is", "goals are")} suggested.`,
    broken > 0 && `${counted(broken, "goal names", "goals name")} something that the live version lacks.`,
    rules.offered > 0 &&
      `${counted(rules.offered, "rule from the prompts waits", "rules from the prompts wait")} to be looked at.`,
    rules.gone > 0 && `${counted(rules.gone, "kept rule is", "kept rules are")} no longer in the prompts.`,
  ].filter(Boolean);
  const open = (
    <ButtonLink href={`/agents/${agentId}/goals`}>
      <Target /> {goals.length === 0 ? "Add a goal" : "Look at them"}
    </ButtonLink>
  );
  return (
    lines.length > 0 && (
      <Notice tone={broken + rules.gone > 0 ? "warn" : "neutral"} action={open}>
        {lines.join(" ")}
      </Notice>
    )
  );
}

function Lead({
  agentId,
  of: { goals, uncounted },
  shown,
}: {
  agentId: string;
  of: GoalsOverview;
  shown: GoalRow;
}): ReactNode {
  const rates = useView("goalRates", { agentId, goal: shown.key, zone: useZone() });
  const recent = rates.data?.rows.find(({ key }) => key === shown.key);
  const tiles = (
    <dl className="grid gap-2.5 max-xl:order-first sm:max-xl:grid-cols-2">
      <Tile label="Met, last 30 days" value={recent && <GoalShare of={recent} />}>
        {recent ? <GoalCounts of={recent} /> : "Loading…"}
      </Tile>
      <Tile label="Met, all real calls so far" value={<GoalShare of={shown.calls} />}>
        <GoalCounts of={shown.calls} />
      </Tile>
    </dl>
  );
  return (
    <Section
      title={`Goal: ${shown.goal.name}`}
      about={shown.words}
      aside={<GoalViews goals={goals.map(({ key, goal }) => [key, goal.name])} />}
    >
      <div className="grid gap-x-4 gap-y-2.5 xl:grid-cols-[1fr_22rem]">
        <div className="min-w-0">
          <LoadingPanel of={rates}>{({ trend }) => trend && <GoalTrend of={trend} />}</LoadingPanel>
        </div>
        {tiles}
      </div>
      <Recounting calls={uncounted} />
    </Section>
  );
}

/** The top of an agent's first page: the goal's rate, and what waits on the Goals tab. */
export function GoalsLead({
  agentId,
  of,
  hasCalls,
}: {
  agentId: string;
  of: GoalsOverview;
  hasCalls: boolean;
}): ReactNode {
  return (
    <>
      <Waiting agentId={agentId} of={of} />
      {of.shown && hasCalls && <Lead agentId={agentId} of={of} shown={of.shown} />}
    </>
  );
}
