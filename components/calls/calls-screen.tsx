"use client";

import { ListFilter } from "lucide-react";
import type { ReactNode } from "react";
import { AgentJobs } from "@/components/agents/agent-jobs";
import { useGetCalls } from "@/components/agents/use-get-calls";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { Empty } from "@/components/ui/empty";
import { FilterChips } from "@/components/ui/filters";
import { NewRows, useHeldRows } from "@/components/ui/new-rows";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { SearchBox } from "@/components/ui/search-box";
import { formatNumber } from "@/lib/base/wording";
import type { CallsView } from "@/lib/features/calls/calls-view";
import { CallPanel } from "./call-panel";
import { CALL_STATUSES, statusesIn } from "./call-status";
import { CallsTable } from "./calls-table";
import { FoundCalls } from "./found-calls";

function AllCalls({ view: { rows, paging }, url }: { view: CallsView; url: string }): ReactNode {
  const address = useAddress();
  const held = useHeldRows(rows, url);
  if (rows.length === 0) return <Empty icon={ListFilter} title="No call matches this filter" />;
  return (
    <>
      <div>
        <NewRows of={held} />
        <CallsTable rows={held.rows} heading="The caller opened with" />
      </div>
      <Pager paging={paging} onPage={(page) => address.set({ page })} />
    </>
  );
}

export function CallsScreen({ agentId, initial }: { agentId: string; initial: CallsView }): ReactNode {
  const address = useAddress();
  const [status, search] = [address.get("status"), address.get("search")?.trim()];
  const loaded = useView(
    "calls",
    { agentId, status, page: address.get("page") },
    { initial, busy: ({ jobs }) => jobs.some((job) => job.active) },
  );
  const view = loaded.data;
  const getCalls = useGetCalls(agentId, view);
  const chip = (value: string, label: string, total: number): [string, string] => [
    value,
    search ? label : `${label} ${formatNumber(total)}`,
  ];
  const verdicts = statusesIn(view.calls, status).map((each) =>
    chip(each, CALL_STATUSES[each].label, view.calls[each]),
  );
  return (
    <>
      <LoadProblem of={loaded} />
      {getCalls.overlays}
      <AgentJobs view={view} />
      {view.calls.total === 0 ? (
        getCalls.noCalls
      ) : (
        <section aria-label="Calls" className="space-y-3">
          <div className="flex flex-wrap items-center gap-2">
            <SearchBox label="Search words or callers" />
            <FilterChips label="Verdict" name="status" options={[chip("", "All", view.calls.total), ...verdicts]} />
            <div className="ml-auto flex gap-2">{getCalls.buttons}</div>
          </div>
          {search ? (
            <FoundCalls key={`${status} ${search}`} view="callSearch" asked={{ agentId, status, search }}>
              {(rows) => <CallsTable rows={rows} heading="What was said" />}
            </FoundCalls>
          ) : (
            <AllCalls view={view} url={loaded.shownUrl} />
          )}
        </section>
      )}
      <CallPanel />
    </>
  );
}
