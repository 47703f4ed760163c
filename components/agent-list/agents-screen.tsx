"use client";

import { Headset, Plug, Plus, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { SampleBanner } from "@/components/shell/sample-banner";
import { Button, ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/headings";
import { NewRows, useHeldRows } from "@/components/ui/new-rows";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { SearchBox } from "@/components/ui/search-box";
import { Table } from "@/components/ui/table";
import { useRowKeys } from "@/components/ui/use-row-keys";
import type { AgentRow, AgentsView } from "@/lib/features/agents/agents-view";
import { AgentListRow } from "./agent-row";
import { Checklist } from "./checklist";
import { NewerSamples } from "./newer-samples";
import { Tour } from "./sample-tour";
import { Welcome } from "./welcome";

const COLUMNS: [string, string][] = [
  ["Agent", "w-full"],
  ["Live", "max-lg:hidden"],
  ["Calls checked", "text-right max-lg:hidden"],
  ["Wrong answers", "text-right max-sm:hidden"],
  ["Open failures", "text-right max-sm:whitespace-normal!"],
  ["To review", "text-right max-sm:whitespace-normal!"],
  ["Last sync", "text-right max-lg:hidden"],
];

/** With more agents than this, a search is quicker than looking. */
const FEW_AGENTS = 8;

function AgentTable({ rows, listKey }: { rows: AgentRow[]; listKey: string }): ReactNode {
  const held = useHeldRows(rows, listKey);
  useRowKeys("agent", held.rows.length);
  return (
    <div>
      <NewRows of={held} />
      <Table label="Agents" columns={COLUMNS}>
        {held.rows.map((agent) => (
          <AgentListRow key={agent.id} agent={agent} />
        ))}
      </Table>
    </div>
  );
}

export function AgentsScreen({ initial }: { initial: AgentsView }): ReactNode {
  const address = useAddress();
  const view = useView("agents", address.pick("search", "page"), { initial });
  const { rows, paging, agents, hasExamples, hasOlderSamples, tour, setUp } = view.data;
  const canAdd = useCan("administer", "everything");
  return (
    <>
      <PageHeader title="Agents">
        <div className="flex flex-wrap gap-2">
          {agents > FEW_AGENTS && <SearchBox label="Search agents" />}
          {agents > 0 && canAdd && (
            <>
              <ButtonLink href="/agents/new">
                <Plus /> Add from files
              </ButtonLink>
              <ButtonLink href="/connect" look="primary">
                <Plug /> Connect Dograh
              </ButtonLink>
            </>
          )}
        </div>
      </PageHeader>
      {hasExamples && <SampleBanner />}
      {hasOlderSamples && canAdd && <NewerSamples />}
      <LoadProblem of={view} />
      {rows.length > 0 ? (
        <AgentTable rows={rows} listKey={view.shownUrl} />
      ) : agents > 0 ? (
        <Empty
          icon={SearchX}
          title="No agent matches"
          action={<Button onClick={() => address.set({ search: null })}>Clear the search</Button>}
        />
      ) : canAdd ? (
        <Welcome />
      ) : (
        <Empty icon={Headset} title="No agents yet">
          They appear here once an admin has added them.
        </Empty>
      )}
      <Pager paging={paging} onPage={(page) => address.set({ page }, "push")} />
      {tour && <Tour of={tour} />}
      {setUp && <Checklist setUp={setUp} />}
    </>
  );
}
