import { createHash } from "node:crypto";
import type { Call, Step, Turn } from "@/lib/calls/call";
import { greetingOf } from "@/lib/calls/fixed-speech";
import type { ChatModel } from "@/lib/models/chat-model";
import { ModelError } from "@/lib/models/errors";
import type { Judge } from "@/lib/oracle/verdict";
import type { Agent } from "@/lib/replay/agent";
import { playTurn } from "@/lib/replay/play-turn";
import { type AnswerTool, NoToolAnswerError } from "@/lib/replay/tool-answers";
import { renderTemplate } from "@/lib/workflow/template";
import { assess } from "./assess";
import type { Case } from "./cases";
import type { GateEvent, SavedSamples, Try } from "./evidence";
import { onlyMoves, type Window } from "./touched";

export type GateEffects = {
  model: ChatModel;
  judge: Judge;
  samples?: SavedSamples | undefined;
  signal?: AbortSignal | undefined;
  now: Date;
  onEvent(event: GateEvent): void | Promise<void>;
};

/** A case, and the part of its turn that a candidate changes. Both versions are replayed over that same part. */
export type Target = { subject: Case; window: Window };

export type SamplerSetting = GateEffects & { live: Agent; answersFor(call: Call, turn: number): AnswerTool };

/**
 * The tries of one version. Each is made once and numbered, so every stage of the gate, and every candidate's
 * comparison with the live version, draws on the same ones.
 */
export class Sampler {
  private readonly started = new Map<string, Promise<Try>[]>();
  private readonly finished = new Map<string, Try[]>();
  private readonly fingerprint: string;

  constructor(
    private readonly version: Agent,
    private readonly candidate: number | null,
    private readonly setting: SamplerSetting,
  ) {
    const identity = JSON.stringify([candidate, version.workflow, version.tools, setting.model.name]);
    this.fingerprint = createHash("sha256").update(identity).digest("hex").slice(0, 16);
  }

  /** The first `count` tries, made now where they do not exist yet. */
  first(target: Target, count: number): Promise<Try[]> {
    const series = `${this.fingerprint}/${target.subject.id}/${target.window.from}-${target.window.to}`;
    const tries = this.started.get(series) ?? [];
    this.started.set(series, tries);
    while (tries.length < count) tries.push(this.make(target, `${series}/${tries.length}`));
    return Promise.all(tries.slice(0, count));
  }

  /** Every try of the case that has come back. */
  seen(subject: Case): Try[] {
    return this.finished.get(subject.id) ?? [];
  }

  /** Resolves once no try is in flight, so that none reports after the gate has decided. */
  async settle(): Promise<void> {
    await Promise.allSettled([...this.started.values()].flat());
  }

  private async make(target: Target, key: string): Promise<Try> {
    const caseId = target.subject.id;
    const made = (await this.setting.samples?.find(key)) ?? (await this.replay(target));
    this.finished.set(caseId, [...this.seen(target.subject), made]);
    await this.setting.onEvent({ type: "try", candidate: this.candidate, caseId, key, try: made });
    return made;
  }

  private async replay({ subject, window }: Target): Promise<Try> {
    const { model, judge, signal, now, live, answersFor } = this.setting;
    signal?.throwIfAborted();
    const { call, recorded } = subject;
    const history = call.turns.slice(0, subject.turn).map((turn) => this.withOwnGreeting(turn, call));
    const endingIn = (turn: Turn): Call => ({ ...call, turns: [...history, turn] });
    const begun = { ...recorded, caller: subject.caller, steps: recorded.steps.slice(0, window.from), reply: "" };
    const answerTool = answersFor(call, subject.turn);
    const knownRest = (steps: Step[]): Step[] | undefined => recordedRest({ subject, window }, steps);
    try {
      const played = await playTurn(this.version, endingIn(begun), { model, answerTool, now, signal, knownRest });
      const isRecordedReply =
        played.turn.steps.at(-1) === recorded.steps.at(-1) && played.turn.reply === recorded.reply;
      const verdict = isRecordedReply ? subject.verdict : await judge.judgeLastTurn(endingIn(played.turn), signal);
      return assess(live, this.version, subject, played, verdict);
    } catch (error) {
      if (error instanceof NoToolAnswerError || (error instanceof ModelError && error.fault === "request")) {
        return { result: "inconclusive", reason: error.message, turn: null };
      }
      throw error;
    }
  }

  private withOwnGreeting(turn: Turn, { context, startedAt }: Call): Turn {
    const greeting = greetingOf(this.version.workflow, context);
    if (!turn.steps[0]?.greeting || !greeting || greeting === greetingOf(this.setting.live.workflow, context))
      return turn;
    const text = renderTemplate(greeting, context, new Date(startedAt ?? this.setting.now));
    return { ...turn, reply: text, steps: [{ ...turn.steps[0], text }] };
  }
}

/** Once a passing turn has taken its recorded route past every changed request, the rest can no longer differ. */
function recordedRest({ subject: { kind, recorded }, window }: Target, steps: Step[]): Step[] | undefined {
  if (kind !== "passing" || steps.length <= window.to || steps.length >= recorded.steps.length) return undefined;
  const routeOf = (step: Step | undefined): string | undefined =>
    step && onlyMoves(step) ? step.calls.map((call) => `${call.name} ${call.transition?.to}`).join() : undefined;
  const isSame = steps.every(
    (step, index) => index < window.from || (onlyMoves(step) && routeOf(step) === routeOf(recorded.steps[index])),
  );
  return isSame ? recorded.steps.slice(steps.length) : undefined;
}
