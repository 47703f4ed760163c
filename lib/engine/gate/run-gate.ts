import pLimit from "p-limit";
import { giveWay } from "@/lib/base/give-way";
import { required } from "@/lib/base/invariant";
import type { Failure } from "@/lib/engine/blame/failure";
import { answerWriter } from "@/lib/engine/converse/write-answers";
import { toolAnswers } from "@/lib/engine/replay/tool-answers";
import type { OpenFailure } from "./also-mends";
import { withAlsoMended } from "./also-mends";
import { summaryOf } from "./cases";
import { Conversations } from "./conversations";
import type { Demands } from "./decide";
import { decide } from "./decide";
import { Endings } from "./endings";
import type { Decision } from "./evidence";
import { givesSeveralReplies } from "./grouping";
import { LiveScenarios } from "./live-scenarios";
import { type PlanInput, planReplay } from "./plan";
import { Readings } from "./readings";
import { References } from "./references";
import { rigorOf } from "./rigor";
import { riskyChanges } from "./risky-changes";
import { type GateEffects, Sampler } from "./sampler";
import type { Trial } from "./trial";

export type GateInput = PlanInput &
  Demands & {
    /** Open failures that a candidate need not fix. Its decision names those that it does. */
    otherFailures?: OpenFailure[];
  };

/** The live version, its past calls and how hard to replay them. */
export type History = Omit<GateInput, "candidates" | "failures" | keyof Demands>;

/** One decision for each candidate, in the order given. */
export async function runGate(input: GateInput, effects: GateEffects): Promise<Decision[]> {
  const { live, calls, otherFailures = [], thorough, chosen } = input;
  const { model, judge, signal, takesOut } = effects;
  const accepted = takesOut
    ? input.candidates.flatMap((workflow) => riskyChanges(live.workflow, workflow).map(({ name }) => name))
    : input.accepted;
  const writer = { model: judge.model, signal };
  const { entries, cases } = await planReplay({ ...input, accepted }, writer, giveWay);
  await giveWay();
  const grouped = input.grouped ?? (await givesSeveralReplies(model, input, signal));
  await effects.onEvent({ type: "cases", cases: cases.map(summaryOf) });

  const recordings = calls.map(({ call }) => call);
  const answersFor = toolAnswers(live, recordings);
  const references = new References(live, recordings, effects, answersFor);
  const readings = new Readings(live.workflow, judge, signal);
  const endings = new Endings({ ...effects, live });
  const playing = {
    ...effects,
    live,
    answersFor,
    endings,
    writeAnswers: answerWriter(judge.model, recordings, signal),
  };
  const liveScenarios = new LiveScenarios(live, { ...playing, onRecord: answersFor }, endings);
  const setting = {
    ...playing,
    grouped,
    references,
    readings,
    liveScenarios,
    conversations: new Conversations(playing),
  };
  const liveSampler = new Sampler(live, null, setting);
  try {
    return await pLimit(effects.model.concurrency).map(entries, async (entry, candidate) => {
      const patched = new Sampler(entry.agent, candidate, setting);
      const newTrial = (): Trial => ({
        live: liveSampler,
        patched,
        rigor: rigorOf({ thorough, grouped }),
        references,
        hasJudgeModel: Boolean(judge.model),
        takesOutAFix: takesOut !== undefined,
        chosen,
        statuses: new Map(),
        dropped: new Set(),
        batch: effects.model.concurrency,
        progress: (step, done, total) => effects.onEvent({ type: "step", candidate, step, done, total }),
      });
      async function gateFor(failure: Failure): Promise<Decision> {
        const plan = await planReplay(
          { ...input, accepted, candidates: [entry.agent.workflow], failures: [failure] },
          writer,
          giveWay,
        );
        return decide(live, required(plan.entries[0], "the entry"), newTrial(), plan.cases, {});
      }
      const own = await decide(live, entry, newTrial(), cases, input);
      const decision = await withAlsoMended(entry, own, otherFailures, gateFor);
      await effects.onEvent({ type: "decided", candidate, decision });
      return decision;
    });
  } finally {
    await liveSampler.settle();
  }
}
