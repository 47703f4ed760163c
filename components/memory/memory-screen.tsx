"use client";

import { Brain, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { SAMPLE_FIGURES, SampleBanner } from "@/components/shell/sample-banner";
import { Button, ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { FilterChips } from "@/components/ui/filters";
import { PageHeader } from "@/components/ui/headings";
import { NewRows, useHeldRows } from "@/components/ui/new-rows";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { groupedBy } from "@/lib/base/grouped-by";
import type { MemoryView } from "@/lib/features/repair/memory-view";
import { SignatureCard } from "./rule-card";

const FILTERS: [string, string][] = [
  ["all", "All"],
  ["used", "In use"],
  ["retired", "Retired"],
];

export function MemoryScreen({ initial }: { initial: MemoryView }): ReactNode {
  const address = useAddress();
  const view = useView("memory", address.pick("show", "rule", "page"), { initial });
  const { rules, paging, links, remembered, hasExamples } = view.data;
  const held = useHeldRows(
    rules.map((rule) => ({ ...rule, id: rule.ruleId })),
    view.shownUrl,
  );
  const showAll = (
    <Button onClick={() => address.set({ rule: null, show: null }, "push")}>Show all remembered patches</Button>
  );
  return (
    <>
      <PageHeader title="Memory">
        {remembered > 0 &&
          (address.get("rule") ? (
            rules.length > 0 && showAll
          ) : (
            <FilterChips label="Show" name="show" options={FILTERS} />
          ))}
      </PageHeader>
      <p className="-mt-2 max-w-3xl text-muted">
        A patch that worked is remembered, and tried first when any agent fails in the same way. It must pass replay
        again there. A retired patch is no longer tried, and stays in the versions that hold it.
      </p>
      {hasExamples && <SampleBanner>{SAMPLE_FIGURES}</SampleBanner>}
      <LoadProblem of={view} />
      <div>
        <NewRows of={held} />
        <div className="space-y-4">
          {[...groupedBy(held.rows, ({ signature }) => signature)].map(([signature, fixes]) => (
            <SignatureCard key={signature} signature={signature} rules={fixes} links={links} />
          ))}
        </div>
        {remembered === 0 && (
          <Empty
            icon={Brain}
            title="No remembered patches yet"
            action={<ButtonLink href="/inbox">Open the inbox</ButtonLink>}
          >
            A patch appears here once it has passed replay.
          </Empty>
        )}
        {remembered > 0 && rules.length === 0 && (
          <Empty icon={SearchX} title="No remembered patch matches" action={showAll} />
        )}
      </div>
      <Pager paging={paging} onPage={(page) => address.set({ page }, "push")} />
    </>
  );
}
