"use client";

import { ListFilter } from "lucide-react";
import type { ReactNode } from "react";
import { AgentJobs } from "@/components/agents/agent-jobs";
import { useGetCalls } from "@/components/agents/use-get-calls";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { FilterChips } from "@/components/ui/filters";
import { NewRows, useHeldRows } from "@/components/ui/new-rows";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { SearchBox } from "@/components/ui/search-box";
import { counted, formatNumber } from "@/lib/base/wording";
import type { CallsView } from "@/lib/features/calls/calls-view";
import { CallPanel } from "./call-panel";
import { CALL_STATUSES, statusesIn } from "./call-status";
import { CallsTable } from "./calls-table";
import { FoundCalls } from "./found-calls";
import { GoalFilter } from "./goal-filter";

function AllCalls({ view: { rows, paging, only }, url }: { view: CallsView; url: string }): ReactNode {
  const address = useAddress();
  const held = useHeldRows(rows, url);
  if (rows.length === 0) return <Empty icon={ListFilter} title="No call matches this filter" />;
  return (
    <>
      <div>
        <NewRows of={held} />
        <CallsTable rows={held.rows} heading="The caller opened with" goal={only?.goal} />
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
    { agentId, status, only: address.get("only"), page: address.get("page") },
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
            {view.only ? (
              <>
                <p className="min-w-0 wrap-anywhere">
                  {view.only.words === null ? (
                    "What this link counted has changed, or is gone."
                  ) : (
                    <>
                      <b className="font-medium">{counted(view.paging.total, "real call")}</b> that {view.only.words}
                    </>
                  )}
                </p>
                <Button onClick={() => address.set({ only: null, page: null })}>Show all calls</Button>
              </>
            ) : (
              <>
                <SearchBox label="Search words or callers" />
                <FilterChips label="Verdict" name="status" options={[chip("", "All", view.calls.total), ...verdicts]} />
              </>
            )}
            <GoalFilter filters={view.goalFilters} />
            <div className="ml-auto flex gap-2">{getCalls.buttons}</div>
          </div>
          {search && !view.only ? (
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
