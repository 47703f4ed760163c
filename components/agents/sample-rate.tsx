import type { ReactNode } from "react";
import { saveSampleRateAction } from "@/app/actions/agent-settings";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Row } from "@/components/ui/fields";
import { Problem } from "@/components/ui/notice";

const RATES = [1, 0.5, 0.25, 0.1, 0.05, 0.01, 0];

export function SampleRate({ agentId, rate }: { agentId: string; rate: number }): ReactNode {
  const save = useAction(saveSampleRateAction);
  const allowed = useCan("administer");
  return (
    <div>
      <Row
        label="Share of calls judged"
        hint="How many of the calls a judge model reads, from the next check on. Values are checked in all of them, at no cost."
      >
        {(control) => (
          <select
            {...control}
            value={rate}
            disabled={!allowed || save.pending}
            onChange={({ target }) => save.run({ agentId, rate: Number(target.value) })}
          >
            {RATES.map((option) => (
              <option key={option} value={option}>
                {Math.round(100 * option)}% of calls
              </option>
            ))}
          </select>
        )}
      </Row>
      <div className="px-4 pb-4 empty:hidden">
        <Problem error={save.error} />
      </div>
    </div>
  );
}
