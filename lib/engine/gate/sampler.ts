import { createHash } from "node:crypto";
import { isLookup } from "@/lib/engine/blame/lookups";
import type { Call, Turn } from "@/lib/engine/calls/call";
import type { Judge } from "@/lib/engine/check/verdict";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import type { Agent } from "@/lib/engine/replay/agent";
import { type AnswerTool, isFailedTry, NoToolAnswerError } from "@/lib/engine/replay/tool-answers";
import type { Case } from "./cases";
import type { GateEvent, SavedSamples, Try } from "./evidence";
import type { Window } from "./touched";
import { tryOnce } from "./try-once";

export type GateEffects = {
  model: ChatModel;
  judge: Judge;
  samples?: SavedSamples | undefined;
  signal?: AbortSignal | undefined;
  now: Date;
  /** The key of the failure whose fix the candidate takes out. Its return is counted, and is not harm. */
  expectedBack?: string | undefined;
  onEvent(event: GateEvent): void | Promise<void>;
};

/** A case, and the part of its turn that a candidate changes. Both versions are replayed over that same part. */
export type Target = { subject: Case; window: Window };

export type SamplerSetting = GateEffects & {
  live: Agent;
  answersFor(call: Call, turn: number): AnswerTool;
  /** By case, the live replay that stands in for a route that the transcript does not name. */
  liveRoutes: Map<string, Turn>;
};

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

  private async replay(target: Target): Promise<Try> {
    this.setting.signal?.throwIfAborted();
    try {
      return await tryOnce(this.version, target, this.setting);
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
