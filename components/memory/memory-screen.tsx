"use client";

import { Brain } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import type { MemoryView } from "@/lib/store/views/memory-view";
import { RuleCard } from "./rule-card";

export function MemoryScreen({ initial }: { initial: MemoryView }): ReactNode {
  const address = useAddress();
  const view = useView("memory", { page: address.get("page") }, { initial });
  const { rules, paging, links } = view.data;
  return (
    <div className="mx-auto w-full max-w-4xl space-y-4">
      <PageHeader title="Memory" />
      <p className="text-muted">
        A fix that worked is tried first when any agent fails in the same way. It is replayed again there, and a person
        still promotes it. A retired fix is not recalled, and stays in the versions that hold it.
      </p>
      <LoadProblem of={view} />
      {rules.map((rule) => (
        <RuleCard key={rule.ruleId} rule={rule} links={links} />
      ))}
      {rules.length === 0 && (
        <Empty
          icon={Brain}
          title="No fix remembered yet"
          action={<ButtonLink href="/inbox">Open the inbox</ButtonLink>}
        >
          A patch appears here once it has passed replay.
        </Empty>
      )}
      <Pager paging={paging} onPage={(page) => address.set({ page })} />
    </div>
  );
}
