import type { ReactNode } from "react";
import { saveSampleRateAction } from "@/app/actions/evidence";
import { useAction } from "@/components/data/use-action";
import { Section } from "@/components/ui/headings";
import { Problem } from "@/components/ui/notice";

const RATES = [1, 0.5, 0.25, 0.1, 0.05, 0.01, 0];

export function SampleRate({ agentId, rate }: { agentId: string; rate: number }): ReactNode {
  const save = useAction(saveSampleRateAction);
  const choice = (
    <select
      aria-label="Sample rate"
      className="field h-8 w-auto py-0 text-[13px]"
      value={rate}
      disabled={save.pending}
      onChange={({ target }) => save.run({ agentId, rate: Number(target.value) })}
    >
      {RATES.map((option) => (
        <option key={option} value={option}>
          {Math.round(100 * option)}% of calls
        </option>
      ))}
    </select>
  );
  return (
    <Section title="Model judge" aside={choice}>
      <p className="panel px-4 py-2.5 text-[13px] text-muted">
        The share of calls that a judge model reads, from the next check on. Values are checked in all of them, at no
        cost.
      </p>
      <Problem error={save.error} />
    </Section>
  );
}
