import { blameCall } from "@/lib/engine/blame/check-call";
import { correctVerdict } from "@/lib/engine/blame/correction";
import type { Call } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { speaks } from "@/lib/engine/workflow/graph";
import type { WorkflowNode } from "@/lib/engine/workflow/schema";
import type { StoredCorrection } from "@/lib/store/queries/corrections";
import type { Checked } from "@/lib/store/queries/save-findings";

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

/** Only these nodes steer what the agent says. */
export function canBeBlamed(node: WorkflowNode): boolean {
  return speaks(node) || node.type === "globalNode";
}
