"use client";

import { GitCompareArrows } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { EditsSection } from "@/components/edits/edits-section";
import { UndoneNotices } from "@/components/together/undone-notices";
import { Empty } from "@/components/ui/empty";
import { Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import type { LiveView } from "@/lib/features/release/live-view";
import type { TimelineView } from "@/lib/features/release/timeline-view";
import { Comparison, type Pair } from "./comparison";
import { FileNotice } from "./release-notice";
import { RollBackOutcome, useRollBack } from "./roll-back";
import { VersionRow } from "./version-row";

export function VersionsScreen({ initial, initialLive }: { initial: TimelineView; initialLive: LiveView }): ReactNode {
  const { agentId } = initial;
  const address = useAddress();
  const side = useRef<HTMLDivElement>(null);
  const view = useView("timeline", { id: agentId, page: address.get("page") }, { initial });
  const live = useView("live", { agentId }, { initial: initialLive }).data;
  const rollingBack = useRollBack(live);
  const { numbers, rows, paging, edits } = view.data;
  const chosen = (name: keyof Pair, otherwise = live.number): number =>
    numbers.find((number) => String(number) === address.get(name)) ?? otherwise;
  const pair = { from: chosen("from", numbers[1]), to: chosen("to", numbers[0]) };

  function showChanges(from: number, to: number): void {
    address.set({ from, to }, "push");
    side.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <LoadProblem of={view} />
      <RollBackOutcome of={rollingBack} />
      <FileNotice live={live} />
      <UndoneNotices agentId={agentId} />
      <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,5fr)_minmax(0,6fr)]">
        <Section title="Versions">
          <ol className="panel divide-y overflow-hidden">
            {rows.map((version) => (
              <VersionRow
                key={version.number}
                version={version}
                rollingBack={rollingBack}
                compared={numbers.length > 1 && version.number === pair.to}
                onCompare={(from) => showChanges(from, version.number)}
              />
            ))}
          </ol>
          <Pager paging={paging} onPage={(page) => address.set({ page }, "push")} />
        </Section>
        <div className="flex min-w-0 flex-col gap-6">
          <div ref={side} className="scroll-mt-36">
            {numbers.length > 1 ? (
              <Comparison
                rollingBack={rollingBack}
                numbers={numbers}
                pair={pair}
                onPair={(next) => address.set(next)}
              />
            ) : (
              <Section title="Compare">
                <Empty icon={GitCompareArrows} title="One version so far">
                  Once a patch is promoted{live.connected && ", or someone publishes in Dograh"}, any two versions can
                  be compared here.
                </Empty>
              </Section>
            )}
          </div>
          <EditsSection live={live} edits={edits} />
        </div>
      </div>
    </>
  );
}
