import { ArrowRight } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import type { ComparisonView } from "@/lib/features/release/comparison-view";
import { Changes, OTHER_CHANGES } from "./changes";
import { RollBackButton, type RollingBack } from "./roll-back";

export type Pair = { from: number; to: number };

type Props = { rollingBack: RollingBack; numbers: number[]; pair: Pair; onPair(pair: Pair): void };

/** Under a comparison from the live version, which is what a rollback would change. */
function RollBackTo({ rollingBack, comparison }: { rollingBack: RollingBack; comparison: ComparisonView }): ReactNode {
  const { live } = rollingBack;
  const { to, fixesLost } = comparison;
  const [why, setWhy] = useState("");
  return (
    <div className="space-y-3 border-t p-4 text-[13px] text-muted">
      <p>
        Rolling back {live.connected ? "publishes" : "releases"} this as v{live.number + 1}. Tool definitions,
        documents, model settings and keys stay as they are{live.connected && ", and so do addresses and headers"}.
        {live.hasDraft && " The draft in Dograh keeps its own work, and gets this change too unless the two clash."}
      </p>
      {fixesLost.map(({ id, title }) => (
        <p key={id}>
          It reopens{" "}
          <Link href={`/failures/${id}`} className="link">
            {title}
          </Link>
          .
        </p>
      ))}
      <div className="flex flex-wrap items-center gap-2">
        <input
          aria-label="Reason (optional)"
          placeholder="Reason (optional)"
          maxLength={500}
          className="field min-w-0 flex-1 basis-48"
          value={why}
          onChange={({ target }) => setWhy(target.value)}
        />
        <RollBackButton look="primary" of={rollingBack} to={to} why={why}>
          Roll back to v{to}
        </RollBackButton>
      </div>
    </div>
  );
}

export function Comparison({ rollingBack, numbers, pair, onPair }: Props): ReactNode {
  const { live } = rollingBack;
  const view = useView("comparison", { agentId: live.agentId, from: String(pair.from), to: String(pair.to) });
  const { data } = view;
  const mayRelease = useCan("release");
  const choice = (side: keyof Pair, label: string): ReactNode => (
    <select
      aria-label={label}
      className="field h-8 w-auto py-0 text-[13px] text-ink"
      value={pair[side]}
      onChange={({ target }) => onPair({ ...pair, [side]: Number(target.value) })}
    >
      {numbers.map((number) => (
        <option key={number} value={number}>
          {`v${number}${number === live.number ? " (live)" : ""}`}
        </option>
      ))}
    </select>
  );
  const choices = (
    <div className="flex items-center gap-2 text-muted">
      {choice("from", "From version")}
      <ArrowRight />
      {choice("to", "To version")}
    </div>
  );
  const isRollback = data?.from === live.number && data.to === pair.to && !data.isSameWorkflow;
  return (
    <Section title="Compare" aside={choices}>
      <LoadProblem of={view} />
      <div className="panel">
        <div className="space-y-4 p-4" aria-busy={!data}>
          {data ? (
            <Changes changes={data.changes} none={data.isSame ? "The two hold the same workflow." : OTHER_CHANGES} />
          ) : (
            <div className="h-24 rounded-lg bg-raised motion-safe:animate-pulse" />
          )}
        </div>
        {mayRelease && isRollback && <RollBackTo rollingBack={rollingBack} comparison={data} />}
      </div>
    </Section>
  );
}
