import { blameCall } from "@/lib/blame/check-call";
import { correctVerdict } from "@/lib/blame/correction";
import type { Call } from "@/lib/calls/call";
import type { Verdict } from "@/lib/oracle/verdict";
import type { Agent } from "@/lib/replay/agent";
import type { StoredCorrection } from "@/lib/store/corrections";
import type { Checked } from "@/lib/store/save-findings";

type Judged = { id: number; agent: Agent; call: Call; judged: Verdict[] };

/** A call's findings once people's corrections have outranked the judges. */
export function withCorrections({ id, agent, call, judged }: Judged, corrections: StoredCorrection[]): Checked {
  const own = corrections.filter(({ callId }) => callId === id);
  const checked = { ...blameCall(agent, call, judged), id, judged, workflow: agent.workflow };
  if (own.length === 0) return checked;
  const verdicts = judged.map((verdict, turn) => {
    const { outcome, truth = null } = own.find((correction) => correction.turn === turn) ?? {};
    if (!outcome) return verdict;
    const shown = checked.findings[turn]?.verdict ?? verdict;
    return correctVerdict(
      shown,
      call.turns[turn]?.reply ?? "",
      outcome === "pass" ? { outcome } : { outcome: "fail", truth },
    );
  });
  const blamed = new Map(own.flatMap(({ turn, node }) => (node === null ? [] : [[turn, node] as const])));
  return { ...checked, ...blameCall(agent, call, verdicts, blamed) };
}
