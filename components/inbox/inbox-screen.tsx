"use client";

import { Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { ButtonLink } from "@/components/ui/button";
import { Choices } from "@/components/ui/choices";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import type { ViewData } from "@/lib/server/areas/all";
import { FailureList } from "./failure-list";

const FILTERS: [string, string][] = [
  ["open", "Open"],
  ["resolved", "Resolved"],
  ["all", "All"],
];

export function InboxScreen({ initial }: { initial: ViewData<"inbox"> }): ReactNode {
  const address = useAddress();
  const show = address.get("show") ?? "open";
  const view = useView("inbox", { show, page: address.get("page") }, { initial });
  const { rows, paging, hasCalls } = view.data;
  const nothing = show === "resolved" ? "No failure is resolved yet" : "No open failures";
  return (
    <>
      <PageHeader title="Inbox">
        <Choices
          label="Status"
          options={FILTERS}
          value={show}
          onChange={(value) => address.set({ show: value, page: null })}
        />
      </PageHeader>
      <LoadProblem of={view} />
      {rows.length > 0 ? (
        <FailureList rows={rows} showAgent />
      ) : (
        <Empty
          icon={Inbox}
          title={hasCalls ? nothing : "No calls yet"}
          action={<ButtonLink href="/">Go to Agents</ButtonLink>}
        >
          Wrong answers are listed here, grouped by their cause. Each agent's page shows how many calls were checked.
        </Empty>
      )}
      <Pager paging={paging} onPage={(page) => address.set({ page })} />
    </>
  );
}
