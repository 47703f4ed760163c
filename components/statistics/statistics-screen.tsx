"use client";

import { ChartNoAxesColumn, Download } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { GoalRates } from "@/components/goals/goal-rates";
import { SampleBanner } from "@/components/shell/sample-banner";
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
        <Empty icon={ChartNoAxesColumn} title="No candidate was proposed in these dates">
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
        Every number opens its rows. A candidate counts once, on the day it was proposed, however often it was replayed
        or edited. Days are those of {period.zone}.
      </p>
    </>
  );
}

function Report({ agents, zone }: { agents: AgentChoice[]; zone: string }): ReactNode {
  const address = useAddress();
  const asked = Object.fromEntries(["agentId", "from", "to", "days"].map((name) => [name, address.get(name)]));
  const scope = { ...asked, zone: address.get("zone") ?? zone };
  const view = useView("statistics", scope);
  const names = agents.map(({ id, name, recordedWith }): [string, string] => [
    id,
    recordedWith ? `${name} (sample)` : name,
  ]);
  const recordedWith = agents.find(({ id }) => id === asked.agentId)?.recordedWith;
  const rows = view.data?.candidates.outcomes.proposed.href;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <FilterMenu label="Agent" name="agentId" options={[["", "All"], ...names]} />
        <DateRange period={view.data?.period} />
        {rows && (
          <a href={rows.replace("/rows?", "/export?")} download className={`${buttonClass()} lg:ml-auto`}>
            <Download /> Candidates as CSV
          </a>
        )}
      </div>
      {recordedWith && <SampleBanner recordedWith={recordedWith} />}
      <LoadingPanel of={view}>
        {(statistics) => <Figures of={statistics} goals={<GoalRates scope={scope} />} />}
      </LoadingPanel>
    </>
  );
}

function NoAgents({ samples }: { samples: AgentChoice[] }): ReactNode {
  const actions = [
    <ButtonLink key="" look="primary" href="/">
      Go to Agents
    </ButtonLink>,
    ...samples.map(({ id, name }) => (
      <ButtonLink key={id} href={`/statistics?agentId=${id}&days=365`}>
        See the sample {name}
      </ButtonLink>
    )),
  ];
  return (
    <Empty icon={ChartNoAxesColumn} title="No agent to count yet" action={actions}>
      Statistics begin with your first agent. {samples.length > 0 && "Sample data is never counted with it."}
    </Empty>
  );
}

export function StatisticsScreen({ initial }: { initial: AgentChoice[] }): ReactNode {
  const agents = useView("statisticsAgents", {}, { initial }).data;
  const zone = useZone();
  const nothing = !useAddress().get("agentId") && agents.every(({ recordedWith }) => recordedWith);
  return (
    <>
      <PageHeader title="Statistics" />
      {nothing ? <NoAgents samples={agents} /> : zone ? <Report agents={agents} zone={zone} /> : <Skeleton />}
    </>
  );
}
