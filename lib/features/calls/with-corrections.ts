import { required } from "@/lib/base/invariant";
import { blameCall } from "@/lib/engine/blame/check-call";
import { correctVerdict } from "@/lib/engine/blame/correction";
import { type Call, functionCallsOf, type Turn } from "@/lib/engine/calls/call";
import { FAILURE_TYPES, type Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { speaks } from "@/lib/engine/workflow/graph";
import type { WorkflowNode } from "@/lib/engine/workflow/schema";
import type { StoredCorrection } from "@/lib/store/queries/corrections";
import type { Checked } from "@/lib/store/queries/save-findings";
import { stored } from "@/lib/store/stored/stored";

type Judged = { id: number; agent: Agent; call: Call; judged: Verdict[] };

function corrected(row: StoredCorrection, turn: Turn, shown: Verdict): Verdict {
  if (row.outcome === "pass") return correctVerdict(shown, turn.reply, { outcome: "pass" });
  const { truth, toolCall: position, rule, original } = row;
  const name = functionCallsOf(turn)[position ?? -1]?.name;
  // What the person left unsaid comes from the verdict that they saw, so that no later check changes their word.
  return correctVerdict(stored("verdict", original) ?? shown, turn.reply, {
    outcome: "fail",
    truth,
    failureType: FAILURE_TYPES.find((type) => type === row.failureType),
    tool: position !== null && name ? { position, name } : undefined,
    rule: rule ?? undefined,
  });
}

/** A call's findings once people's corrections have outranked the judges. */
export function withCorrections({ id, agent, call, judged }: Judged, corrections: StoredCorrection[]): Checked {
  const own = corrections.filter(({ callId }) => callId === id);
  const checked = { ...blameCall(agent, call, judged), id, judged, workflow: agent.workflow };
  if (own.length === 0) return checked;
  const verdicts = judged.map((verdict, turn) => {
    const row = own.find((correction) => correction.turn === turn);
    const shown = checked.findings[turn]?.verdict ?? verdict;
    return row?.outcome ? corrected(row, required(call.turns[turn], "the corrected turn"), shown) : verdict;
  });
  const blamed = new Map(own.flatMap(({ turn, node }) => (node === null ? [] : [[turn, node] as const])));
  return { ...checked, ...blameCall(agent, call, verdicts, blamed) };
}

/** Only these nodes steer what the agent says. */
export function canBeBlamed(node: WorkflowNode): boolean {
  return speaks(node) || node.type === "globalNode";
}
