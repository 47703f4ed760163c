import { Check, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { AgentTurn, CallerBubble, type NodeNames, Transcript } from "@/components/calls/transcript";
import { Badge, type Status } from "@/components/ui/badge";
import { count } from "@/components/ui/format";
import { functionCallsOf } from "@/lib/calls/call";
import type { Try } from "@/lib/gate/evidence";

const RESULTS: Record<Try["result"], Status> = {
  pass: { label: "Passed", tone: "good", icon: Check },
  miss: { label: "Failed", tone: "bad", icon: X },
  inconclusive: { label: "Could not tell", tone: "warn", icon: TriangleAlert },
};

/** Tries that did and said the same are shown once, and failed ones first. */
function grouped(tries: Try[]): [string, { sample: Try; times: number }][] {
  const groups = new Map<string, { sample: Try; times: number }>();
  for (const sample of tries.toSorted((a, b) => Number(b.result === "miss") - Number(a.result === "miss"))) {
    const calls = sample.turn && functionCallsOf(sample.turn).map((call) => [call.name, call.arguments]);
    const key = JSON.stringify([
      sample.result,
      sample.reason,
      sample.earlier?.map(({ reply }) => reply),
      sample.turn?.reply,
      calls,
    ]);
    groups.set(key, { sample, times: (groups.get(key)?.times ?? 0) + 1 });
  }
  return [...groups];
}

type Props = { title: string; tries: Try[]; names: NodeNames; wholeCall: boolean; children: ReactNode };

/** `children` stands in when there is no try. With `wholeCall`, each try shows the caller's lines too. */
export function Tries({ title, tries, names, wholeCall, children }: Props): ReactNode {
  return (
    <section aria-label={title} className="min-w-0 space-y-3">
      <h3 className="font-semibold">{title}</h3>
      {tries.length === 0 && children}
      {grouped(tries).map(([key, { sample, times }]) => (
        <div key={key} className="space-y-2.5 rounded-xl border p-3">
          <div className="flex items-center gap-2 text-xs text-muted">
            <Badge {...RESULTS[sample.result]} />
            {count(times, "try", "tries")}
          </div>
          {sample.earlier && <Transcript turns={sample.earlier} names={names} />}
          {wholeCall && <CallerBubble text={sample.turn?.caller ?? null} />}
          {sample.turn && <AgentTurn turn={sample.turn} names={names} />}
          <p className="text-[13px] text-muted">{sample.reason}</p>
        </div>
      ))}
    </section>
  );
}
