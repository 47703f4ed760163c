import type { Call } from "@/lib/engine/calls/call";
import { toolCallsOf } from "@/lib/engine/calls/call";
import { callIsOver } from "@/lib/engine/calls/results";
import { currentTurnOf } from "@/lib/engine/replay/build-request";
import { replacesItsAnswer } from "./cases";
import type { Comparison } from "./conduct-faults";
import type { Try } from "./evidence";
import { parts, putsOff } from "./parting";
import { playOn } from "./play-on";
import type { SamplerSetting } from "./sampler";
import { turnsIn } from "./trial";

/** Follows the recording while the replayed turn fits it, and goes on to the end of the call once it does not. */
export async function goOn(made: Try, comparison: Comparison, played: Call, setting: SamplerSetting): Promise<Try> {
  const { version, subject } = comparison;
  const { conversations, endings, references, model } = setting;
  const turn = currentTurnOf(played);
  const isPutOff = putsOff(made, turn);
  if (subject.kind === "probe" || callIsOver(version.workflow, turn) || !(isPutOff || parts(subject, turn, references)))
    return made;

  async function withRecordedWords(): Promise<Try> {
    const isAtStake = isPutOff || (replacesItsAnswer(subject) && (await endings.goalsMet(subject)).length > 0);
    return isAtStake
      ? conversations.recorded(comparison, played, model)
      : playOn(made, subject, { version, played, setting });
  }

  const { made: simulated, strayed } = await conversations.simulated(comparison, played, model);
  const ending = { ...(simulated ?? (await withRecordedWords())), ...(strayed > 0 && { strayed }) };
  if (ending.result !== "pass" || made.result !== "pass") return ending;
  const isStillHeld =
    made.heldBack &&
    !turnsIn(ending)
      .flatMap(toolCallsOf)
      .some(({ name }) => name === made.heldBack);
  return { ...ending, checked: made.checked, ...(isStillHeld && { heldBack: made.heldBack }) };
}
