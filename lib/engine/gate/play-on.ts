import { type Call, finalNodeOf, type Step } from "@/lib/engine/calls/call";
import { callIsOver } from "@/lib/engine/calls/results";
import type { Agent } from "@/lib/engine/replay/agent";
import { currentTurnOf } from "@/lib/engine/replay/build-request";
import { type Played, playTurn } from "@/lib/engine/replay/play-turn";
import { missOf } from "./assess";
import { type Case, nextCase, replacesItsAnswer } from "./cases";
import { routeFaults, toolFaults } from "./conduct-faults";
import type { Try } from "./evidence";
import type { Fault } from "./faults";
import { parts } from "./parting";
import type { SamplerSetting } from "./sampler";
import { recordedRest } from "./touched";
import { shortened, turnsIn } from "./trial";

type Conversation = { version: Agent; played: Call; setting: SamplerSetting };

/**
 * With no model to play the caller: while the agent leaves the caller with another question than the recording does, the caller's next recorded words
 * are played on its reply. The route and the tool calls that follow must be the recorded ones.
 */
export async function playOn(made: Try, subject: Case, { version, played, setting }: Conversation): Promise<Try> {
  const { live, answersFor, references } = setting;
  const last = currentTurnOf(played);
  const next = nextCase(subject);
  // Where the old reply was itself the fault, what the caller said to it does not fit the new one.
  if (next?.kind !== "passing" || replacesItsAnswer(subject) || callIsOver(version.workflow, last)) return made;
  if (!parts(subject, last, references)) return made;

  const begun = { ...next.recorded, node: finalNodeOf(last), steps: [], reply: "" };
  const beforeItsReply = { from: 0, to: next.recorded.steps.length - 2 };
  const following = await playTurn(
    version,
    { ...played, turns: [...played.turns, begun] },
    {
      ...setting,
      answerTool: answersFor(next.call, next.turn),
      knownRest: (steps: Step[]) => recordedRest({ subject: next, window: beforeItsReply }, steps),
    },
  );
  const route = await references.routeOf(next);
  const faultsOf = (agent: Agent, turn: Played): Fault[] => {
    const comparison = { live, version: agent, subject: next, route };
    return [...toolFaults(comparison, turn.turn), ...routeFaults(comparison, turn)];
  };
  const { turn } = following;
  const earlier = turnsIn(made);
  const found = faultsOf(version, following);
  // What the live version does too, after the recorded reply, does not come of the new question.
  const usual = found.length > 0 ? faultsOf(live, { turn: await references.playedByLive(next), looped: false }) : [];
  const faults = found.filter(({ miss }) => !usual.some((fault) => fault.miss === miss));
  if (faults.length === 0)
    return playOn({ ...made, turn, earlier, wentOnWith: "recorded" }, next, {
      version,
      played: { ...played, turns: [...played.turns, turn] },
      setting,
    });
  const missed = missOf(faults, turn);
  const reason = `It asks something else, and the caller then says "${shortened(next.caller ?? "")}". ${missed.reason}`;
  return { ...missed, reason, earlier, wentOnWith: "recorded" };
}
