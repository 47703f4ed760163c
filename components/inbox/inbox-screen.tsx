"use client";

import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { SampleBanner } from "@/components/shell/sample-banner";
import { TogetherButtons } from "@/components/together/together-buttons";
import { UndoneNotices } from "@/components/together/undone-notices";
import { FilterMenu } from "@/components/ui/filter-menu";
import { PageHeader } from "@/components/ui/headings";
import { NewRows, useHeldRows } from "@/components/ui/new-rows";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { SearchBox } from "@/components/ui/search-box";
import { useShortcut } from "@/components/ui/shortcuts";
import { useRowKeys } from "@/components/ui/use-row-keys";
import { counted } from "@/lib/base/wording";
import type { InboxView } from "@/lib/features/inbox/inbox-view";
import { INBOX_FILTERS } from "@/lib/features/inbox/wording";
import { FailureList } from "./failure-list";
import { InboxEmpty } from "./inbox-empty";
import { UncheckedCalls } from "./unchecked-calls";

export function InboxScreen({ initial }: { initial: InboxView }): ReactNode {
  const address = useAddress();
  const view = useView("inbox", address.pick("show", "agentId", "search", "page"), { initial });
  const { paging, agents, hasExamples, unchecked } = view.data;
  const held = useHeldRows(view.data.rows, view.shownUrl);
  const focusedRow = useRowKeys("failure", held.rows.length);
  const dismiss = (): void => focusedRow()?.querySelector<HTMLElement>("[data-dismiss]")?.click();
  useShortcut("d", "Dismiss the failure, or reopen it", dismiss, useCan("design"));
  return (
    <>
      <PageHeader title="Inbox">
        <TogetherButtons rows={held.rows} />
      </PageHeader>
      {hasExamples && <SampleBanner />}
      <UndoneNotices agentId={address.get("agentId")} showAgent={agents.length > 1} />
      {agents.length > 0 && (
        <div className="flex flex-wrap items-center gap-2">
          <FilterMenu label="Status" name="show" options={Object.entries(INBOX_FILTERS)} />
          {agents.length > 1 && (
            <FilterMenu
              label="Agent"
              name="agentId"
              options={[["", "All"], ...agents.map(({ id, name }): [string, string] => [id, name])]}
            />
          )}
          <SearchBox label="Search failures" />
          <p role="status" className="ml-auto text-[13px] text-muted max-sm:sr-only">
            {counted(paging.total, "failure")}
          </p>
        </div>
      )}
      <LoadProblem of={view} />
      <div>
        <NewRows of={held} />
        {held.rows.length > 0 ? <FailureList rows={held.rows} showAgent /> : <InboxEmpty view={view.data} />}
      </div>
      <Pager paging={paging} onPage={(page) => address.set({ page }, "push")} />
      <UncheckedCalls rows={unchecked} />
    </>
  );
}
