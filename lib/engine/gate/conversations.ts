import { required } from "@/lib/base/invariant";
import { once } from "@/lib/base/once";
import type { Call, Turn } from "@/lib/engine/calls/call";
import { toolCallsOf, withLastTurn } from "@/lib/engine/calls/call";
import { briefFromCall } from "@/lib/engine/converse/brief-from-call";
import type { Caller } from "@/lib/engine/converse/caller";
import { scriptedCaller, simulatedCaller } from "@/lib/engine/converse/caller";
import { converse, MOST_SIMULATED_TURNS, withExtraction } from "@/lib/engine/converse/converse";
import { refuseIfStrayed, StrayError } from "@/lib/engine/converse/straying";
import { ATTEMPTS_PER_TRY } from "@/lib/engine/converse/try-scenario";
import type { WriteAnswers } from "@/lib/engine/converse/write-answers";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import type { Agent } from "@/lib/engine/replay/agent";
import { currentTurnOf } from "@/lib/engine/replay/build-request";
import type { Player } from "@/lib/engine/replay/play-turn";
import type { AnswerTool } from "@/lib/engine/replay/tool-answers";
import { conditionsOf } from "@/lib/engine/workflow/goals";
import type { Case } from "./cases";
import type { Comparison } from "./conduct-faults";
import type { Ending } from "./ending";
import { asTry } from "./ending";
import type { Endings } from "./endings";
import type { Miss, Try } from "./evidence";
import { answers } from "./parting";
import type { GateEffects } from "./sampler";
import { shortened } from "./trial";

/** A fault of the live version's in this many conversations of its own is not the patch's. */
const CONTROLS = 2;
/** Where the live version does not get there either, the conversation cannot show that the patch does. */
const OWED: Miss[] = ["dropped_call", "lost_goal"];

type Setting = GateEffects & {
  live: Agent;
  answersFor: (call: Call, turn: number, turns: number) => AnswerTool;
  writeAnswers: WriteAnswers;
  endings: Endings;
};

/** Takes a replayed turn on to the end of its call. The caller is asked once for its answer to each wording. */
export class Conversations {
  private readonly lines = new Map<string, Promise<string | null>>();
  private readonly controls = new Map<string, Promise<Miss[]>>();
  /** How often each case's caller has strayed, after which its earlier lines are not used again. */
  private readonly strays = new Map<string, number>();

  constructor(private readonly setting: Setting) {}

  /** With a simulated caller. `made` is unset where no model would keep to the brief. */
  async simulated(comparison: Comparison, begun: Call, model: ChatModel): Promise<{ made?: Try; strayed: number }> {
    const { subject } = comparison;
    let strayed = 0;
    while (this.setting.judge.model && strayed < ATTEMPTS_PER_TRY) {
      const generation = this.strays.get(subject.id) ?? 0;
      try {
        const { turns, faults, doubt } = await this.simulate(comparison, begun, model, generation);
        const usual = faults.length > 0 ? await this.liveMisses(comparison) : [];
        const own = faults.filter(({ miss }) => !usual.includes(miss));
        const shared = faults.find(({ miss }) => OWED.includes(miss) && usual.includes(miss));
        const unshown = shared && `${shared.reason} Nor does the live version, with this simulated caller.`;
        return { made: asTry({ turns, faults: own, doubt: unshown ?? doubt }, "simulated"), strayed };
      } catch (error) {
        if (!(error instanceof StrayError)) throw error;
        this.strays.set(subject.id, generation + 1);
        strayed += 1;
      }
    }
    return { strayed };
  }

  /** With the caller's recorded words. They count against the patch only where they answer what it asked. */
  async recorded(comparison: Comparison, begun: Call, model: ChatModel): Promise<Try> {
    const { call, turn, recorded } = comparison.subject;
    const lines = call.turns.slice(turn + 1).flatMap(({ caller }) => caller ?? []);
    const outcome = await this.read(
      comparison,
      await this.play(comparison, begun, scriptedCaller(lines, turn + 1), model),
      model,
    );
    const { reply } = currentTurnOf(begun);
    // Each later line now answers another question than it did, so only the action that was put off can be told.
    const taken = new Set(outcome.turns.flatMap(toolCallsOf).map(({ name }) => name));
    const isNeverTaken = answers(lines[0] ?? "", reply) && toolCallsOf(recorded).some(({ name }) => !taken.has(name));
    if (outcome.faults.length === 0 || isNeverTaken) return asTry(outcome, "recorded");
    const why = this.setting.judge.model
      ? "The simulated caller kept leaving its brief."
      : "A judge model can play the caller.";
    const doubt = `It says "${shortened(reply)}", and the caller's recorded words do not show how that goes on. ${outcome.faults[0]?.reason} ${why}`;
    return asTry({ ...outcome, faults: [], doubt }, "recorded");
  }

  private async simulate(
    comparison: Comparison,
    begun: Call,
    model: ChatModel,
    generation: number | string,
  ): Promise<Ending> {
    const { subject } = comparison;
    const { judge, signal } = this.setting;
    const writer = required(judge.model ?? undefined, "the caller's model");
    const brief = { text: briefFromCall(subject.call), manner: "plain" as const };
    const speak = simulatedCaller(writer, brief, signal);
    const keyOf = (turns: Turn[]): string =>
      JSON.stringify([subject.id, generation, turns.slice(subject.turn).map(({ caller, reply }) => [caller, reply])]);
    const call = await this.play(
      comparison,
      begun,
      (turns) => once(this.lines, keyOf(turns), () => speak(turns)),
      model,
    );
    await once(this.lines, `kept ${keyOf(call.turns)}`, () =>
      refuseIfStrayed(writer, brief, call.turns, subject.turn + 1, signal).then(() => null),
    );
    return this.read(comparison, call, model);
  }

  private playerFor({ call, turn }: Case, model: ChatModel): Player {
    const { answersFor, writeAnswers } = this.setting;
    const answerTool = writeAnswers(
      answersFor(call, turn, call.turns.length),
      call.turns.flatMap(toolCallsOf),
      call.id,
    );
    return { ...this.setting, model, answerTool };
  }

  private play({ version, subject }: Comparison, begun: Call, caller: Caller, model: ChatModel): Promise<Call> {
    // What was made of the recording says nothing of this conversation.
    const { extracted: _, scenario: __, handedOver: ___, ...call } = begun;
    const most = MOST_SIMULATED_TURNS + subject.call.turns.length - subject.turn;
    return converse(version, call, caller, this.playerFor(subject, model), most);
  }

  private async read(comparison: Comparison, played: Call, model: ChatModel): Promise<Ending> {
    const { version, subject } = comparison;
    const { endings } = this.setting;
    const atStake = (await endings.goalsMet(subject)).flatMap(conditionsOf);
    return endings.of(comparison, await withExtraction(version, played, atStake, this.playerFor(subject, model)));
  }

  /** How the live version keeps missing when the same caller takes over from the recorded turn. */
  private liveMisses(comparison: Comparison): Promise<Miss[]> {
    const { live, model } = this.setting;
    const { call, turn, recorded, id } = comparison.subject;
    return once(this.controls, id, async () => {
      let usual: Miss[] | undefined;
      for (let run = 0; run < CONTROLS && usual?.length !== 0; run++) {
        const { faults } = await this.simulate(
          { ...comparison, version: live },
          withLastTurn(call, turn, recorded),
          model,
          `live ${run} ${this.strays.get(id)}`,
        );
        usual = faults.map(({ miss }) => miss).filter((miss) => usual?.includes(miss) ?? true);
      }
      return usual ?? [];
    });
  }
}
