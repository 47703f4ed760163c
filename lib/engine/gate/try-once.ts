import { required } from "@/lib/base/invariant";
import { blameCall } from "@/lib/engine/blame/check-call";
import { inLightOf } from "@/lib/engine/blame/correction";
import { failureKey } from "@/lib/engine/blame/group-failures";
import { type Call, finalNodeOf, type Step, type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { greetingOf } from "@/lib/engine/calls/fixed-speech";
import { callIsOver } from "@/lib/engine/calls/results";
import { unchecked } from "@/lib/engine/check/values/turn-verdict";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { playTurn } from "@/lib/engine/replay/play-turn";
import { renderTemplate } from "@/lib/engine/workflow/template";
import { assess, assessRoute, missOf } from "./assess";
import { heldTo } from "./cases";
import type { Miss, Try } from "./evidence";
import { goOn } from "./go-on";
import { putsOff } from "./parting";
import type { SamplerSetting, Target } from "./sampler";
import { tryAsScenario } from "./scenario-cases";
import { recordedRest } from "./touched";
import { tryExtraction } from "./try-extraction";

const COMES_WITH_A_FAILURE: Miss[] = ["wrong", "no_answer", "rerouted", "dropped_call"];

/** Replays a case's turn on the recorded history before it, and goes on where the conversation has more to show. */
export async function tryOnce(version: Agent, target: Target, index: number, setting: SamplerSetting): Promise<Try> {
  if (target.subject.purpose === "scenario") return tryAsScenario(version, target.subject, index, setting);
  if (target.subject.purpose === "extraction") return tryExtraction(version, target.subject, setting);
  const { live, answersFor, references, readings } = setting;
  const { subject: asked, window } = target;
  const { call, recorded, caller, route } = asked;
  const subject = heldTo(asked);
  const history = call.turns.slice(0, subject.turn).map((turn) => withOwnGreeting(turn, call, version, setting));
  const spoken: Turn[] = [];
  const endingIn = (turn: Turn): Call => ({ ...call, turns: [...history, ...spoken, turn] });
  const knownRest = (steps: Step[]): Step[] | undefined =>
    route && steps.some((step) => step.calls.some(({ transition }) => transition)) ? [] : recordedRest(target, steps);
  const onRecord = answersFor(call, subject.turn);
  // The fix for a wrong detail asks the tool what no recording did.
  const isCorrecting = subject.kind !== "passing" && subject.verdict.failureType === "wrong_argument";
  const answerTool = isCorrecting ? setting.writeAnswers(onRecord, call.turns.flatMap(toolCallsOf), call.id) : onRecord;
  const player = { ...setting, answerTool, knownRest };
  const comparison = { live, version, subject, route: await references.routeOf(subject) };
  const confirmed: string[] = [];
  const followUps = [...(subject.followUps ?? [])];
  let begun: Turn = { ...recorded, caller, steps: recorded.steps.slice(0, window.from), reply: "" };
  for (;;) {
    const played = await playTurn(version, endingIn(begun), player);
    const { turn } = played;
    if (route) return assessRoute(version, route, turn);
    const isRecordedReply = turn.steps.at(-1) === recorded.steps.at(-1) && turn.reply === recorded.reply;
    const judged = isRecordedReply ? subject.verdict : await readings.verdictOn(subject, endingIn(turn));
    const isCorrected = subject.verdict.decidedBy === "person" && subject.kind !== "probe";
    const verdict = isCorrected ? inLightOf(subject.verdict, recorded.reply, turn.reply, judged) : judged;
    confirmed.push(...verdict.confirmed);
    const goesOn = verdict.outcome === "pass" && !played.looped && turn.reply && !callIsOver(version.workflow, turn);
    if (goesOn && followUps.length > 0) {
      spoken.push(turn);
      begun = { ...begun, caller: required(followUps.shift(), "a line"), node: finalNodeOf(turn), steps: [] };
      continue;
    }
    const made = {
      ...assess(comparison, played, { ...verdict, confirmed }),
      ...(spoken.length > 0 && { earlier: spoken }),
    };
    if (made.result === "miss" && showsExpected(version, endingIn(turn), verdict, made.misses, setting))
      return { ...made, isExpected: true };
    const isPutOff = putsOff(made, turn);
    if ((made.result !== "pass" && !isPutOff) || subject.followUps || setting.takesOut) return made;
    const harm =
      setting.judge.model &&
      (await readings.harmIn(subject, await references.substanceOf(subject), turn, made.result === "miss"));
    if (harm) return missOf([harm], turn);
    return asked.rewords && made.result === "pass" ? made : goOn(made, comparison, endingIn(turn), setting);
  }
}

function showsExpected(
  version: Agent,
  call: Call,
  verdict: Verdict,
  misses: Miss[],
  { takesOut }: SamplerSetting,
): boolean {
  if (!takesOut || !misses.every((miss) => COMES_WITH_A_FAILURE.includes(miss))) return false;
  const blame = blameCall(version, call, [...call.turns.slice(0, -1).map(unchecked), verdict]).findings.at(-1)?.blame;
  return Boolean(blame && takesOut.failureKeys?.includes(failureKey(blame)));
}

function withOwnGreeting(
  turn: Turn,
  { context, startedAt }: Call,
  version: Agent,
  { live, now }: SamplerSetting,
): Turn {
  const [step] = turn.steps;
  const greeting = step?.greeting && greetingOf(version.workflow, context);
  if (!step || !greeting || greeting === greetingOf(live.workflow, context)) return turn;
  const text = renderTemplate(greeting, context, new Date(startedAt ?? now));
  return { ...turn, reply: text, steps: [{ ...step, text }] };
}
