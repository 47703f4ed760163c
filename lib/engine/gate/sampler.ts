import { createHash } from "node:crypto";
import { required } from "@/lib/base/invariant";
import { isLookup } from "@/lib/engine/blame/lookups";
import type { Judge } from "@/lib/engine/check/verdict";
import type { WriteAnswers } from "@/lib/engine/converse/write-answers";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import type { Agent } from "@/lib/engine/replay/agent";
import { playTogether } from "@/lib/engine/replay/play-together";
import { isFailedTry, NoToolAnswerError, type toolAnswers } from "@/lib/engine/replay/tool-answers";
import { unlessRecited } from "./assess";
import type { Case } from "./cases";
import type { Conversations } from "./conversations";
import type { Endings } from "./endings";
import type { EarlierTry, GateEvent, Obtained, SavedSamples, Try } from "./evidence";
import { digestOf, footprintOf } from "./footprint";
import type { LiveScenarios } from "./live-scenarios";
import type { Readings } from "./readings";
import type { References } from "./references";
import { repliesToKeep, retracing, shelfOf, stillHolds } from "./reuse";
import type { Window } from "./touched";
import { tryOnce } from "./try-once";

export type GateEffects = {
  model: ChatModel;
  judge: Judge;
  samples?: SavedSamples | undefined;
  signal?: AbortSignal | undefined;
  now: Date;
  /** Set when the candidate takes out one of Regraft's own fixes. Its failures' return is counted, and is not harm. */
  takesOut?: { failureKeys?: string[] } | undefined;
  onEvent(event: GateEvent): void | Promise<void>;
};

/** A case, and the part of its turn that a candidate changes. Both versions are replayed over that same part. */
export type Target = { subject: Case; window: Window };

export type SamplerSetting = GateEffects & {
  live: Agent;
  answersFor: ReturnType<typeof toolAnswers>;
  writeAnswers: WriteAnswers;
  /** Whether tries that are made together share their requests. */
  grouped: boolean;
  references: References;
  readings: Readings;
  conversations: Conversations;
  endings: Endings;
  liveScenarios: LiveScenarios;
};

/** Goes up when a try is made or assessed in a new way, so that none that was saved before counts. */
const RULES_OF_A_TRY = 5;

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
    const identity = JSON.stringify([
      RULES_OF_A_TRY,
      candidate,
      version.workflow,
      version.tools,
      version.goals,
      setting.model.name,
    ]);
    this.fingerprint = createHash("sha256").update(identity).digest("hex").slice(0, 16);
  }

  /** The first `count` tries, made now where they do not exist yet. */
  first(target: Target, count: number): Promise<Try[]> {
    const series = this.seriesOf(target);
    const tries = this.started.get(series) ?? [];
    this.started.set(series, tries);
    const keys = Array.from({ length: count - tries.length }, (_, index) => `${series}/${tries.length + index}`);
    const made = keys.length > 0 ? this.make(target, keys, tries.length) : null;
    if (made) tries.push(...keys.map((_, index) => made.then((each) => required(each[index], "the try"))));
    return Promise.all(tries.slice(0, count));
  }

  /** How many tries have been asked for. */
  depth(target: Target): number {
    return this.started.get(this.seriesOf(target))?.length ?? 0;
  }

  /** Every try of the case that has come back. */
  seen(subject: Case): Try[] {
    return this.finished.get(subject.id) ?? [];
  }

  /** Resolves once no try is in flight, so that none reports after the gate has decided. */
  async settle(): Promise<void> {
    await Promise.allSettled([...this.started.values()].flat());
  }

  /** A model may write a probe's words anew when a run is resumed. */
  private seriesOf({ subject: { id, kind, caller }, window }: Target): string {
    const words = kind === "probe" ? createHash("sha256").update(`${caller}`).digest("hex").slice(0, 8) : "";
    return `${this.fingerprint}/${id}${words}/${window.from}-${window.to}`;
  }

  private async make(target: Target, keys: string[], from: number): Promise<Promise<Try>[]> {
    const { samples, model, grouped, signal, onEvent } = this.setting;
    const saved = await Promise.all(keys.map((key) => samples?.find(key)));
    const slots = this.slotsOf(target, from, keys.length);
    const earlier = await samples?.archive?.find(slots.filter((_, index) => !saved[index]));
    const plays = saved.map((made, index) => async (player: ChatModel): Promise<Obtained> => {
      const slot = slots[index];
      if (made || !slot) return { try: made ?? (await this.replay(target, from + index, player)) };
      const obtained = await this.reuse(target, from + index, player, earlier?.get(slot));
      return obtained.reused ? obtained : { ...obtained, slot };
    });
    const tries = grouped ? playTogether(model, plays, signal) : plays.map((play) => play(model));
    return keys.map(async (key, index) => {
      const obtained = await required(tries[index], "the try");
      const caseId = target.subject.id;
      this.finished.set(caseId, [...this.seen(target.subject), obtained.try]);
      await onEvent({ type: "try", candidate: this.candidate, caseId, key, ...obtained });
      return obtained.try;
    });
  }

  /** The side is part of a slot, so that no try stands for both versions in a comparison. */
  private slotsOf(target: Target, from: number, count: number): string[] {
    const { samples, model, takesOut, now } = this.setting;
    if (!samples?.archive) return [];
    const side = this.candidate === null ? "live" : "patched";
    const shelf = shelfOf(this.version, target, now);
    const series = digestOf([RULES_OF_A_TRY, samples.archive.grounds, model.name, takesOut, side, shelf]);
    return Array.from({ length: count }, (_, index) => `${series}/${from + index}`);
  }

  /** Takes as much of an earlier try as still holds. */
  private async reuse(target: Target, index: number, model: ChatModel, earlier?: EarlierTry): Promise<Obtained> {
    const { version, setting } = this;
    if (earlier && stillHolds(earlier, target.subject, version, setting)) return { try: earlier.made, reused: true };
    const player = retracing(model, earlier?.trace.replies);
    const made = await this.replay(target, index, player);
    const footprint = footprintOf(made, target.subject, version, setting);
    return { try: made, trace: { footprint, replies: repliesToKeep(made, player.replies) } };
  }

  private async replay(target: Target, index: number, model: ChatModel): Promise<Try> {
    this.setting.signal?.throwIfAborted();
    try {
      return unlessRecited(this.version, await tryOnce(this.version, target, index, { ...this.setting, model }));
    } catch (error) {
      if (isFailedTry(error)) {
        const isAction = error instanceof NoToolAnswerError && !isLookup(this.version, error.functionName);
        return {
          result: "inconclusive",
          reason: error.message,
          turn: null,
          ...(isAction && { unansweredAction: error.functionName }),
        };
      }
      throw error;
    }
  }
}
