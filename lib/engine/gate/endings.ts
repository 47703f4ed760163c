import { required } from "@/lib/base/invariant";
import { once } from "@/lib/base/once";
import type { Call, Turn } from "@/lib/engine/calls/call";
import { functionCallsOf } from "@/lib/engine/calls/call";
import { goalOutcomes } from "@/lib/engine/check/goals/goal-outcomes";
import type { Verdict } from "@/lib/engine/check/verdict";
import { withLastSilence } from "@/lib/engine/converse/try-scenario";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Goal, GoalOutcome } from "@/lib/engine/workflow/goals";
import type { Case } from "./cases";
import { compareReplies } from "./compare-replies";
import type { Comparison } from "./conduct-faults";
import type { Conversation } from "./conversation-faults";
import { conversationFaults, doubtAbout } from "./conversation-faults";
import type { Ending } from "./ending";
import type { Fault } from "./faults";
import type { GateEffects } from "./sampler";

type Reading = Pick<Conversation, "verdicts" | "goals"> & { harm: Fault | undefined };

const gistOf = (turns: Turn[]): unknown =>
  turns.map((turn) => [
    turn.caller,
    turn.reply,
    functionCallsOf(turn).map((made) => [made.name, made.arguments, made.result]),
  ]);

const dialogueOf = (turns: Turn[]): string =>
  turns.flatMap(({ caller, reply }) => [...(caller ? [`Caller: ${caller}`] : []), `Agent: ${reply}`]).join("\n");

/** Holds whole conversations to the call that they stand in for. The judge reads each wording once. */
export class Endings {
  private readonly readings = new Map<string, Promise<Reading>>();
  private readonly goalsBefore = new Map<string, Promise<GoalOutcome[]>>();

  constructor(private readonly setting: Pick<GateEffects, "judge" | "signal"> & { live: Agent }) {}

  /** The goals that the case's own call met. */
  async goalsMet(subject: Case): Promise<Goal[]> {
    const outcomes = await this.outcomesOf(subject);
    return (this.setting.live.goals ?? []).filter((_, at) => outcomes[at] === "met");
  }

  /** `verdicts` are given where the call has been checked already. */
  async of(comparison: Comparison, call: Call, verdicts?: Verdict[]): Promise<Ending> {
    const { subject } = comparison;
    const turns = call.turns.slice(subject.turn);
    const key = JSON.stringify([subject.id, gistOf(turns), call.extracted]);
    const { harm, ...reading } = await once(this.readings, key, () => this.read(comparison, call, verdicts));
    const conversation = { call, ...reading };
    const doubt = doubtAbout(comparison, conversation);
    // The judge may only have been down.
    if (doubt) this.readings.delete(key);
    return { turns, faults: [...conversationFaults(comparison, conversation), ...(harm ? [harm] : [])], doubt };
  }

  private async read(comparison: Comparison, call: Call, checked?: Verdict[]): Promise<Reading> {
    const { version, subject } = comparison;
    const { judge, signal, live } = this.setting;
    const { goals = [], workflow } = live;
    // Its variables were extracted only where a goal asks for them.
    const { extracted: _, ...spoken } = call;
    const verdicts = checked ?? withLastSilence(version, call, await judge.judgeCall(spoken, signal));
    const [before, after] = [
      await this.outcomesOf(subject),
      await goalOutcomes(goals, call, workflow, judge.model, signal),
    ];
    const outcomes = goals.map(({ name }, at) => ({
      name,
      before: before[at] ?? "inconclusive",
      after: after[at] ?? "inconclusive",
    }));
    const isSound = conversationFaults(comparison, { call, verdicts, goals: outcomes }).length === 0;
    return { verdicts, goals: outcomes, harm: isSound ? await this.harmIn(subject, call) : undefined };
  }

  /** Has the judge model, if there is one, compare all that the agent says from the case's turn on. */
  private async harmIn(subject: Case, call: Call): Promise<Fault | undefined> {
    const { judge, signal, live } = this.setting;
    const turns = call.turns.slice(subject.turn);
    const [before, reply] = [dialogueOf(subject.call.turns.slice(subject.turn)), dialogueOf(turns)];
    if (!judge.model || before === reply) return undefined;
    const turn = { ...required(turns[0], "the first turn"), steps: turns.flatMap(({ steps }) => steps), reply };
    return compareReplies(judge.model, { live: live.workflow, subject, before, turn }, signal);
  }

  private outcomesOf({ call }: Case): Promise<GoalOutcome[]> {
    const { live, judge, signal } = this.setting;
    return once(this.goalsBefore, call.id, () =>
      goalOutcomes(live.goals ?? [], call, live.workflow, judge.model, signal),
    );
  }
}
