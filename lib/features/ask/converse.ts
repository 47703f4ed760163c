import { blameCall } from "@/lib/engine/blame/check-call";
import type { Call, Turn } from "@/lib/engine/calls/call";
import { callIsOver } from "@/lib/engine/calls/results";
import type { Judge } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { nextTurn, type Player } from "@/lib/engine/replay/play-turn";
import { isFailedTry } from "@/lib/engine/replay/tool-answers";
import type { Stored } from "@/lib/store/stored/stored";

export const SIDES = ["live", "patched"] as const;

export type SideName = (typeof SIDES)[number];

export type Answers = Stored<"answers">;
export type Side = NonNullable<Answers[SideName]>;

export function callOf(id: string, turns: Turn[]): Call {
  return { id, channel: "text", simulated: true, context: {}, turns };
}

/** Answers and judges the lines that this side has not yet, and yields it after each step. Nothing real is called. */
export async function* converse(
  agent: Agent,
  lines: string[],
  { judge, ...player }: Player & { judge: Judge },
  from?: Side,
): AsyncGenerator<Side> {
  let side: Side = { turns: [], verdicts: [], ended: false, ...from, problem: null };
  try {
    for (;;) {
      const call = callOf("asked", side.turns);
      if (side.verdicts.length < side.turns.length) {
        const judged = [...side.verdicts, await judge.judgeLastTurn(call, player.signal)];
        side = { ...side, verdicts: blameCall(agent, call, judged).findings.map(({ verdict }) => verdict) };
      } else {
        const line = [null, ...lines][side.turns.length];
        const turn = line !== undefined && (await nextTurn(agent, call, line, player));
        if (!turn) return;
        side = { ...side, turns: [...side.turns, turn], ended: callIsOver(agent.workflow, turn) };
      }
      yield side;
    }
  } catch (error) {
    if (!isFailedTry(error)) throw error;
    yield { ...side, problem: error.message };
  }
}
