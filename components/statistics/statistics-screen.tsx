"use client";

import { ChartNoAxesColumn, Download } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { GoalRates } from "@/components/goals/goal-rates";
import { SAMPLE_FIGURES, SampleBanner } from "@/components/shell/sample-banner";
import { ButtonLink, buttonClass } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { FilterMenu } from "@/components/ui/filter-menu";
import { PageHeader } from "@/components/ui/headings";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { Skeleton } from "@/components/ui/skeleton";
import type { Statistics } from "@/lib/features/stats/statistics";
import type { AgentChoice } from "@/lib/features/stats/statistics-view";
import { Breakdowns } from "./breakdowns";
import { DateRange } from "./date-range";
import { KeyFigures } from "./key-figures";
import { RateSection } from "./rate-section";
import { Reasons, Rejections } from "./rejections";
import { SpendTable } from "./spend-table";
import { useZone } from "./use-zone";

function Figures({ of, goals }: { of: Statistics; goals: ReactNode }): ReactNode {
  const { candidates, period } = of;
  const any = candidates.outcomes.proposed.value > 0;
  return (
    <>
      {any ? (
        <Rejections of={candidates} />
      ) : (
        <Empty icon={ChartNoAxesColumn} title="No patch was written in these dates">
          Choose other dates, or start a repair from the inbox.
        </Empty>
      )}
      <KeyFigures of={of} />
      {goals}
      <RateSection of={of.rate} />
      {any && <Reasons of={candidates} />}
      {any && <Breakdowns of={candidates} />}
      {of.spend.total.requests.value > 0 && <SpendTable of={of.spend} />}
      <p className="text-xs text-muted">
        Every number opens its rows. A patch counts once, on the day it was written, however often it was replayed or
        edited. Days are those of {period.zone}.
      </p>
    </>
  );
}

function Report({ agents, zone }: { agents: AgentChoice[]; zone: string }): ReactNode {
  const address = useAddress();
  const asked = Object.fromEntries(["agentId", "from", "to", "days"].map((name) => [name, address.get(name)]));
  const scope = { ...asked, zone: address.get("zone") ?? zone };
  const view = useView("statistics", scope);
  const names = agents.map(({ id, name }): [string, string] => [id, name]);
  const rows = view.data?.candidates.outcomes.proposed.href;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <FilterMenu label="Agent" name="agentId" options={[["", "All"], ...names]} />
        <DateRange period={view.data?.period} />
        {rows && (
          <a href={rows.replace("/rows?", "/export?")} download className={`${buttonClass()} lg:ml-auto`}>
            <Download /> Patches as CSV
          </a>
        )}
      </div>
      {view.data?.isSample && <SampleBanner>{SAMPLE_FIGURES}</SampleBanner>}
      <LoadingPanel of={view}>
        {(statistics) => <Figures of={statistics} goals={<GoalRates scope={scope} />} />}
      </LoadingPanel>
    </>
  );
}

function NoAgents(): ReactNode {
  const action = (
    <ButtonLink look="primary" href="/">
      Go to Agents
    </ButtonLink>
  );
  return (
    <Empty icon={ChartNoAxesColumn} title="No agent to count yet" action={action}>
      Add an agent, or try the sample data.
    </Empty>
  );
}

export function StatisticsScreen({ initial }: { initial: AgentChoice[] }): ReactNode {
  const agents = useView("statisticsAgents", {}, { initial }).data;
  const zone = useZone();
  return (
    <>
      <PageHeader title="Statistics" />
      {agents.length === 0 ? <NoAgents /> : zone ? <Report agents={agents} zone={zone} /> : <Skeleton />}
    </>
  );
}
