import { once } from "@/lib/base/once";
import { type Call, finalNodeOf, functionCallsOf, type Turn } from "@/lib/engine/calls/call";
import type { Judge, Verdict } from "@/lib/engine/check/verdict";
import { currentTurnOf } from "@/lib/engine/replay/build-request";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Case } from "./cases";
import { compareReplies } from "./compare-replies";
import type { Fault } from "./faults";
import type { Substance } from "./substance";

/** A difference that the judge has found fine on this many turns of a node is fine on the rest. */
const TURNS_TO_CLEAR = 3;

const ACKNOWLEDGEMENT =
  /^(?:noted|got it|thanks|thank you|understood|okay|all ?right|great|perfect|good question)[.!,] /i;

/** "Noted" for "Got it" gives a judge nothing new to read. */
function gistOf(turn: Turn): unknown {
  const done = functionCallsOf(turn).map((made) => [made.name, made.arguments, made.result]);
  return [turn.caller, done, turn.reply.replace(ACKNOWLEDGEMENT, "")];
}

/** What the judge makes of replayed turns. A judge model costs more than the agent, so it reads nothing twice. */
export class Readings {
  private readonly verdicts = new Map<string, Promise<Verdict>>();
  private readonly comparisons = new Map<string, Promise<Fault | undefined>>();
  /** The turns on which each difference was read, and the differences that did harm on any. */
  private readonly readOn = new Map<string, Set<string>>();
  private readonly suspect = new Set<string>();

  constructor(
    private readonly live: Workflow,
    private readonly judge: Judge,
    private readonly signal?: AbortSignal,
  ) {}

  /** The verdict on the call's last turn. Only a pass is lent to another wording. */
  async verdictOn({ id }: Case, call: Call): Promise<Verdict> {
    let own: Promise<Verdict> | undefined;
    const judged = (): Promise<Verdict> => {
      own ??= this.judge.judgeLastTurn(call, this.signal);
      return own;
    };
    if (!this.judge.model) return judged();
    const key = JSON.stringify([id, call.turns.slice(0, -1).map(({ reply }) => reply), gistOf(currentTurnOf(call))]);
    const shared = await once(this.verdicts, key, judged);
    return shared.outcome === "pass" ? shared : judged();
  }

  /** Has the judge model, if there is one, compare a reply that differs in substance from the live one. One that `waits` has yet to say the rest. */
  async harmIn(subject: Case, substance: Substance, turn: Turn, waits: boolean): Promise<Fault | undefined> {
    const { model } = this.judge;
    if (!model) return undefined;
    const differences = [
      ...substance.addedIn(turn).map(({ remark }) => `+${remark.text}`),
      ...substance.reversedIn(turn).map(({ text }) => `!${text}`),
      ...(waits ? [] : substance.lostIn(turn)).map(({ remark }) => `-${remark.text}`),
      ...(substance.isFarLonger(turn) ? [`>${subject.id}`] : []),
    ].map((difference) => `${finalNodeOf(turn)} ${difference}`);
    const isCleared = (each: string): boolean =>
      !this.suspect.has(each) && (this.readOn.get(each)?.size ?? 0) >= TURNS_TO_CLEAR;
    if (differences.every(isCleared)) return undefined;

    const before = waits || (subject.kind === "probe" && subject.caller !== null) ? null : substance.before;
    const harm = await once(this.comparisons, JSON.stringify([subject.id, differences]), () =>
      compareReplies(model, { live: this.live, subject, before, turn }, this.signal),
    );
    for (const each of differences) {
      if (harm) this.suspect.add(each);
      this.readOn.set(each, (this.readOn.get(each) ?? new Set<string>()).add(subject.id));
    }
    return harm;
  }
}
