import { blameCall } from "@/lib/engine/blame/check-call";
import type { CheckedCall } from "@/lib/engine/blame/failure";
import { finalNodeOf, type Turn } from "@/lib/engine/calls/call";
import { stopsTheRun } from "@/lib/engine/models/errors";
import type { Agent } from "@/lib/engine/replay/agent";
import { playLive } from "@/lib/engine/replay/play-turn";
import { isFailedTry, toolAnswers } from "@/lib/engine/replay/tool-answers";
import type { GateEffects } from "./sampler";
import { onlyMoves } from "./touched";

export const MOST_CALLS = 20;
const TRIES = 4;

export type Locating = Pick<GateEffects, "model" | "judge" | "now" | "signal"> & {
  /** Not called when there is nothing to locate. */
  onProgress?: (done: number, total: number) => void;
};

/** Where a wrong answer's transcript names no node, replays it until it fails again, and blames the route it took. */
export async function locateFailures(live: Agent, calls: CheckedCall[], effects: Locating): Promise<CheckedCall[]> {
  const answersFor = toolAnswers(
    live,
    calls.map(({ call }) => call),
  );
  const guessedIn = ({ call, findings }: CheckedCall): number =>
    findings.findIndex(({ blame }, index) => blame && call.turns[index]?.routeGuessed);
  const chosen = new Set(calls.filter((checked) => guessedIn(checked) >= 0).slice(0, MOST_CALLS));

  async function locate(checked: CheckedCall): Promise<CheckedCall> {
    const { call, findings } = checked;
    const index = guessedIn(checked);
    for (let tried = 0; tried < TRIES; tried++) {
      const played = await playLive(live, call, index, { ...effects, answerTool: answersFor(call, index) });
      const replayed = { ...call, turns: [...call.turns.slice(0, index), played] };
      if ((await effects.judge.judgeLastTurn(replayed, effects.signal)).outcome !== "fail") continue;
      const turns = call.turns.map((turn, at) => (at === index ? onRouteOf(played, turn) : turn));
      return blameCall(
        live,
        { ...call, turns },
        findings.map(({ verdict }) => verdict),
      );
    }
    return checked;
  }

  // The guess stands when the model cannot be asked; the repair then says why.
  const orGuess = (checked: CheckedCall): Promise<CheckedCall> =>
    locate(checked).catch((error: unknown) => {
      if (isFailedTry(error) || stopsTheRun(error)) return checked;
      throw error;
    });
  let done = 0;
  async function counted(checked: CheckedCall): Promise<CheckedCall> {
    effects.onProgress?.(done, chosen.size);
    const located = await orGuess(checked);
    effects.onProgress?.(++done, chosen.size);
    return located;
  }
  return Promise.all(calls.map((checked) => (chosen.has(checked) ? counted(checked) : checked)));
}

function onRouteOf(played: Turn, { routeGuessed: _, ...recorded }: Turn): Turn {
  const spoken = recorded.steps
    .filter((step) => !onlyMoves(step))
    .map((step) => ({ ...step, node: finalNodeOf(played) }));
  const moves = played.steps.map((step) => ({
    ...step,
    text: "",
    calls: step.calls.filter((call) => call.transition),
  }));
  return { ...recorded, steps: [...moves.filter(onlyMoves), ...spoken] };
}
