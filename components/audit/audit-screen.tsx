"use client";

import { ScrollText } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { SampleBanner } from "@/components/shell/sample-banner";
import { Badge, type Status } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { FilterMenu } from "@/components/ui/filter-menu";
import { PageHeader } from "@/components/ui/headings";
import { NewRows, useHeldRows } from "@/components/ui/new-rows";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { Time } from "@/components/ui/time";
import type { AuditRow, AuditView } from "@/lib/features/automation/audit-view";
import type { AuditKind } from "@/lib/store/queries/audit";
import { EvidenceList } from "./evidence-list";
import { KIND_TITLES } from "./kinds";

const TONES: Partial<Record<AuditKind, Status["tone"]>> = {
  promotion: "good",
  rollback: "warn",
  release_failed: "bad",
  regression: "bad",
};

function Entry({ at, kind, agent, by, summary, why, path, evidence }: AuditRow): ReactNode {
  return (
    <li className="flex flex-col gap-x-4 gap-y-1.5 px-4 py-3 sm:flex-row">
      <div className="w-28 shrink-0">
        <Badge label={KIND_TITLES[kind]} tone={TONES[kind]} />
      </div>
      <div className="min-w-0 flex-1 space-y-1">
        <p>
          {path ? (
            <Link href={path} prefetch={false} className="hover:underline">
              {summary}
            </Link>
          ) : (
            summary
          )}
        </p>
        {why && <p className="text-[13px] text-muted">Why: {why}</p>}
        <EvidenceList evidence={evidence} />
      </div>
      <div className="shrink-0 text-[13px] text-muted sm:w-48 sm:text-right">
        <p>
          <span className="text-ink">{by}</span> · <Time iso={at} />
        </p>
        {agent && <p>{agent}</p>}
      </div>
    </li>
  );
}

export function AuditScreen({ initial }: { initial: AuditView }): ReactNode {
  const address = useAddress();
  const filters = { agentId: address.get("agentId"), kind: address.get("kind") };
  const view = useView("audit", { ...filters, page: address.get("page") }, { initial });
  const { events, agents, paging, hasExamples } = view.data;
  const held = useHeldRows(events, view.shownUrl);
  const isFiltered = Boolean(filters.agentId || filters.kind);
  const clear = (
    <Button onClick={() => address.set({ agentId: null, kind: null, page: null })}>Clear the filters</Button>
  );
  return (
    <>
      <PageHeader title="Audit log">
        <div className="flex flex-wrap gap-2">
          <FilterMenu
            label="Agent"
            name="agentId"
            options={[["", "All"], ...agents.map(({ id, name }): [string, string] => [id, name])]}
          />
          <FilterMenu label="Kind" name="kind" options={[["", "All"], ...Object.entries(KIND_TITLES)]} />
        </div>
      </PageHeader>
      {hasExamples && <SampleBanner />}
      <LoadProblem of={view} />
      <div>
        <NewRows of={held} />
        {held.rows.length === 0 ? (
          <Empty
            icon={ScrollText}
            title={isFiltered ? "No entry matches" : "Nothing has been decided yet"}
            action={isFiltered && clear}
          >
            Every review, release and change of settings is recorded here, with who, when, why and the evidence.
          </Empty>
        ) : (
          <ol aria-label="Entries" className="panel divide-y">
            {held.rows.map((event) => (
              <Entry key={event.id} {...event} />
            ))}
          </ol>
        )}
      </div>
      <Pager paging={paging} onPage={(page) => address.set({ page }, "push")} />
    </>
  );
}
