"use client";

import { Headset, Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { FailureList } from "@/components/inbox/failure-list";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { formatNumber } from "@/components/ui/format";
import { PageHeader, Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import type { ViewData } from "@/lib/server/areas/all";
import type { AgentRow } from "@/lib/store/views/agents-view";
import { ExampleBadge } from "./example-badge";

function Row({ agent: { id, name, example, live, calls, openFailures } }: { agent: AgentRow }): ReactNode {
  const { real } = calls;
  const figure = (value: number): string => (real.total === 0 ? "–" : formatNumber(value));
  return (
    <tr className="relative hover:bg-raised/60">
      <td className="max-w-0 min-w-72">
        <span className="flex items-center gap-3">
          <Link href={`/agents/${id}`} title={name} className="truncate font-medium after:absolute after:inset-0">
            {name}
          </Link>
          {example && <ExampleBadge />}
        </span>
      </td>
      <td>v{live}</td>
      <td className="whitespace-nowrap">
        {calls.simulated > 0 && (
          <span className="mr-2 text-xs text-muted">({formatNumber(calls.simulated)} simulated, not counted)</span>
        )}
        {formatNumber(real.total)}
      </td>
      <td>{figure(real.correct)}</td>
      <td>{figure(real.wrong)}</td>
      <td>{figure(real.total - real.correct - real.wrong)}</td>
      <td>
        {openFailures > 0 ? (
          <Badge tone="accent" label={`${formatNumber(openFailures)} open`} />
        ) : calls.total > 0 ? (
          "0"
        ) : (
          "–"
        )}
      </td>
    </tr>
  );
}

export function AgentsScreen({ initial }: { initial: ViewData<"agents"> }): ReactNode {
  const address = useAddress();
  const view = useView("agents", { page: address.get("page") }, { initial });
  const { rows, paging, latestFailures } = view.data;
  const add = (
    <ButtonLink href="/agents/new" look="primary">
      <Plus /> Add an agent
    </ButtonLink>
  );
  return (
    <>
      <PageHeader title="Agents">{rows.length > 0 && add}</PageHeader>
      <LoadProblem of={view} />
      {rows.length === 0 ? (
        <Empty icon={Headset} title="No agents yet" action={add}>
          Drop in an export from Dograh with the documents that its answers should match.
        </Empty>
      ) : (
        <div className="panel overflow-x-auto">
          <table className="rows [&_tr>*+*]:text-right">
            <thead>
              <tr>
                <th className="w-full">Agent</th>
                {["Live", "Calls", "Correct", "Wrong", "Unchecked", "Failures"].map((heading) => (
                  <th key={heading}>{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((agent) => (
                <Row key={agent.id} agent={agent} />
              ))}
            </tbody>
          </table>
        </div>
      )}
      <Pager paging={paging} onPage={(page) => address.set({ page })} />
      {latestFailures.length > 0 && (
        <Section
          title="Latest open failures"
          aside={
            <ButtonLink href="/inbox" look="quiet">
              See all
            </ButtonLink>
          }
        >
          <FailureList rows={latestFailures} showAgent />
        </Section>
      )}
    </>
  );
}
