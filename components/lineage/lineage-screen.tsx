"use client";

import { Bot, GitBranch, LoaderCircle, Radio } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Section } from "@/components/ui/headings";
import { NewRows, useHeldRows } from "@/components/ui/new-rows";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { Time } from "@/components/ui/time";
import { useRowKeys } from "@/components/ui/use-row-keys";
import { counted } from "@/lib/base/wording";
import type { Branch, LineageView } from "@/lib/features/stats/lineage-view";
import { OffspringCard } from "./offspring-card";

function RepairBranch({ of: { title, href, startedAt, running, automatic, rounds } }: { of: Branch }): ReactNode {
  const written = rounds.filter(({ candidates }) => candidates.length > 0);
  return (
    <li className="panel relative space-y-2.5 p-3.5 before:absolute before:top-6 before:right-full before:w-5 before:border-t before:border-line-strong">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Link href={href} prefetch={false} data-row className="min-w-0 font-medium hover:underline">
          {title}
        </Link>
        {running && <Badge label="Repairing" tone="info" icon={LoaderCircle} />}
        {automatic && <Badge label="Started by itself" icon={Bot} />}
        <span className="ml-auto text-[13px] text-muted">
          <Time iso={startedAt} />
        </span>
      </div>
      {written.length === 0 && (
        <p className="text-[13px] text-muted">No patch {running ? "is written yet" : "was written"}.</p>
      )}
      {written.map(({ number, candidates }) => (
        <div key={number} className="space-y-1">
          {number > 0 && <p className="caption">More patches</p>}
          <ul className="grid gap-2 lg:grid-cols-3">
            {candidates.map((candidate) => (
              <li key={candidate.href}>
                <OffspringCard of={candidate} />
              </li>
            ))}
          </ul>
        </div>
      ))}
    </li>
  );
}

export function LineageScreen({ initial }: { initial: LineageView }): ReactNode {
  const address = useAddress();
  const { agentId } = initial;
  const view = useView(
    "lineage",
    { id: agentId, page: address.get("page") },
    { initial, busy: ({ rows }) => rows.some(({ running }) => running) },
  );
  const { live, paging } = view.data;
  const held = useHeldRows(view.data.rows, view.shownUrl);
  useRowKeys("repair", held.rows.length);
  const versions = [...new Set(held.rows.map(({ base }) => base))];
  return (
    <Section
      title="Repairs"
      aside={
        <p className="text-[13px] text-muted">
          {counted(paging.total, "repair")}, under the version that each began from
        </p>
      }
    >
      <LoadProblem of={view} />
      {paging.total === 0 && (
        <Empty
          icon={GitBranch}
          title="No repairs yet"
          action={<ButtonLink href={`/inbox?agentId=${agentId}`}>Open the inbox</ButtonLink>}
        >
          Each repair shows here with its patches, and which of them went live.
        </Empty>
      )}
      <div>
        <NewRows of={held} />
        {versions.map((version) => (
          <div key={version}>
            <h3 className="flex items-center gap-2.5 font-semibold">
              <span aria-hidden className="size-[11px] rounded-full border-2 border-muted" />v{version}
              {version === live && <Badge label="Live" tone="good" icon={Radio} />}
            </h3>
            <ul
              aria-label={`Repairs of v${version}`}
              className="ml-[5px] space-y-3 border-l border-line-strong py-3 pl-5"
            >
              {held.rows
                .filter(({ base }) => base === version)
                .map((branch) => (
                  <RepairBranch key={branch.id} of={branch} />
                ))}
            </ul>
          </div>
        ))}
      </div>
      <Pager paging={paging} onPage={(page) => address.set({ page })} />
    </Section>
  );
}
