import { createHash } from "node:crypto";
import { required } from "@/lib/base/invariant";
import type { Call } from "@/lib/engine/calls/call";
import type { Knowledge } from "@/lib/engine/knowledge/knowledge";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import type { Embedder } from "@/lib/engine/models/embeddings/embedder";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { AnswerSource, SourcePassage } from "./consult-source";
import { consultSource } from "./consult-source";
import { createModelJudge } from "./model/model-judge";
import { unlessOnlyInPrompt } from "./only-in-prompt";
import { createValuesJudge } from "./values/values-judge";
import type { Judge, Verdict } from "./verdict";
import { fault } from "./verdict";

type JudgeOptions = {
  /** The agent's "must" and "never" rules, which only a model can check. */
  rules?: string[];
  /** Finds the model's passages by meaning as well as by words. */
  embedder?: Embedder;
  /** Shows the model the edges that each turn could have taken, and tells which values come from a prompt. */
  workflow?: Workflow;
  /** Asked about the turns that the knowledge leaves open. */
  source?: AnswerSource;
};

function withVersion(verdict: Verdict, { documents }: Knowledge, found: SourcePassage[]): Verdict {
  const { citation } = verdict;
  if (citation?.source !== "knowledge") return verdict;
  const cited =
    documents.find(({ name }) => name === citation.name) ?? found.find(({ document }) => document === citation.name);
  return { ...verdict, citation: { ...citation, version: cited?.version } };
}

/** Values first; then `model`, if there is one, for what they leave open; then the source. */
export function createJudge(knowledge: Knowledge, model: ChatModel | null, options: JudgeOptions = {}): Judge {
  const { rules = [], embedder, workflow, source } = options;
  const isUndocumented = knowledge.documents.length === 0 && !source;
  const byValues = createValuesJudge(knowledge, isUndocumented);
  const byModel = model && createModelJudge(knowledge, model, { rules, embedder, workflow, isUndocumented });

  async function judge(call: Call, turns: number[], signal?: AbortSignal): Promise<Verdict[]> {
    signal?.throwIfAborted();
    const found = byValues(call, turns);
    const first = byModel ? await byModel(call, found, [], signal) : found.map(({ verdict }) => verdict);
    const earlier = found.map((judged, index) => ({ ...judged, verdict: first[index] ?? judged.verdict }));
    const { verdicts, passages } = source
      ? await consultSource({ byValues, byModel, source }, call, earlier, signal)
      : { verdicts: first, passages: [] };
    return verdicts.map((verdict, index) => {
      const turn = required(call.turns[turns[index] ?? -1], "the judged turn");
      const made = withVersion(workflow ? unlessOnlyInPrompt(verdict, turn, workflow) : verdict, knowledge, passages);
      const { failureType, wrongSpan: span, truth, citation, reasoning, decidedBy: foundBy } = made;
      const level = made.outcome === "fail" ? "serious" : "doubt";
      const findings =
        made.outcome === "pass" ? [] : [fault({ level, failureType, span, truth, citation, reasoning, foundBy })];
      return { ...made, findings };
    });
  }

  return {
    judgeCall: (call, signal) => judge(call, [...call.turns.keys()], signal),
    judgeLastTurn: async (call, signal) =>
      required((await judge(call, [call.turns.length - 1], signal))[0], "a verdict"),
  };
}

/** Whether the model judge sees this call. The choice never changes, and a higher rate only adds calls. */
export function isSampled(callId: string, rate: number): boolean {
  return createHash("sha256").update(callId).digest().readUInt32BE() / 2 ** 32 < rate;
}
