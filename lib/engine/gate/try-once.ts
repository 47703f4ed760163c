import { required } from "@/lib/base/invariant";
import { blameCall } from "@/lib/engine/blame/check-call";
import { inLightOf } from "@/lib/engine/blame/correction";
import { failureKey } from "@/lib/engine/blame/group-failures";
import { type Call, finalNodeOf, type Step, type Turn } from "@/lib/engine/calls/call";
import { greetingOf } from "@/lib/engine/calls/fixed-speech";
import { callIsOver } from "@/lib/engine/calls/results";
import { unchecked } from "@/lib/engine/check/values/turn-verdict";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { playLive, playTurn } from "@/lib/engine/replay/play-turn";
import { renderTemplate } from "@/lib/engine/workflow/template";
import { assess } from "./assess";
import type { Miss, Try } from "./evidence";
import type { SamplerSetting, Target } from "./sampler";
import { onlyMoves } from "./touched";

const COMES_WITH_A_FAILURE: Miss[] = ["wrong", "no_answer", "rerouted", "dropped_call"];

/** Replays a case's turn on the recorded history before it, and then a simulated caller's further lines. */
export async function tryOnce(version: Agent, target: Target, setting: SamplerSetting): Promise<Try> {
  const { model, judge, signal, now, live, answersFor, liveRoutes } = setting;
  const { subject, window } = target;
  const { call, recorded } = subject;
  const history = call.turns.slice(0, subject.turn).map((turn) => withOwnGreeting(turn, call, version, setting));
  const spoken: Turn[] = [];
  const endingIn = (turn: Turn): Call => ({ ...call, turns: [...history, ...spoken, turn] });
  const knownRest = (steps: Step[]): Step[] | undefined => recordedRest(target, steps);
  const player = { model, answerTool: answersFor(call, subject.turn), now, signal, knownRest };

  const isGuess = recorded.routeGuessed && subject.kind === "passing";
  if (isGuess && !liveRoutes.has(subject.id)) {
    const played = await playLive(live, call, subject.turn, {
      model,
      now,
      signal,
      answerTool: answersFor(call, subject.turn),
    });
    liveRoutes.set(subject.id, liveRoutes.get(subject.id) ?? played);
  }
  const comparison = { live, version, subject, route: liveRoutes.get(subject.id) ?? recorded };

  const confirmed: string[] = [];
  const followUps = [...(subject.followUps ?? [])];
  let begun: Turn = { ...recorded, caller: subject.caller, steps: recorded.steps.slice(0, window.from), reply: "" };
  for (;;) {
    const played = await playTurn(version, endingIn(begun), player);
    const { turn } = played;
    const isRecordedReply = turn.steps.at(-1) === recorded.steps.at(-1) && turn.reply === recorded.reply;
    const judged = isRecordedReply ? subject.verdict : await judge.judgeLastTurn(endingIn(turn), signal);
    const isCorrected = subject.verdict.decidedBy === "person" && subject.kind !== "probe";
    const verdict = isCorrected ? inLightOf(subject.verdict, recorded.reply, turn.reply, judged) : judged;
    confirmed.push(...verdict.confirmed);
    const goesOn = verdict.outcome === "pass" && !played.looped && turn.reply && !callIsOver(version.workflow, turn);
    if (!goesOn || followUps.length === 0) {
      const made = assess(comparison, played, { ...verdict, confirmed });
      if (made.result === "miss" && showsExpected(version, endingIn(turn), verdict, made.misses, setting))
        return { ...made, isExpected: true };
      return spoken.length > 0 ? { ...made, earlier: spoken } : made;
    }
    spoken.push(turn);
    begun = { ...begun, caller: required(followUps.shift(), "a line"), node: finalNodeOf(turn), steps: [] };
  }
}

function showsExpected(
  version: Agent,
  call: Call,
  verdict: Verdict,
  misses: Miss[],
  { expectedBack }: SamplerSetting,
): boolean {
  if (!expectedBack || !misses.every((miss) => COMES_WITH_A_FAILURE.includes(miss))) return false;
  const blame = blameCall(version, call, [...call.turns.slice(0, -1).map(unchecked), verdict]).findings.at(-1)?.blame;
  return Boolean(blame && failureKey(blame) === expectedBack);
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

/** Once a passing turn has taken its recorded route past every changed request, the rest can no longer differ. */
function recordedRest({ subject: { kind, recorded }, window }: Target, steps: Step[]): Step[] | undefined {
  if (kind !== "passing" || recorded.routeGuessed || steps.length <= window.to || steps.length >= recorded.steps.length)
    return undefined;
  const routeOf = (step: Step | undefined): string | undefined =>
    step && onlyMoves(step) ? step.calls.map((call) => `${call.name} ${call.transition?.to}`).join() : undefined;
  const isSame = steps.every(
    (step, index) => index < window.from || (onlyMoves(step) && routeOf(step) === routeOf(recorded.steps[index])),
  );
  return isSame ? recorded.steps.slice(steps.length) : undefined;
}
