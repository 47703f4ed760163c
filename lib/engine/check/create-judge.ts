import { createHash } from "node:crypto";
import { required } from "@/lib/base/invariant";
import { type Call, finalNodeOf } from "@/lib/engine/calls/call";
import type { Knowledge, Passage } from "@/lib/engine/knowledge/knowledge";
import { type JudgeModel, readsCalls } from "@/lib/engine/models/claim-model";
import type { Embedder } from "@/lib/engine/models/embeddings/embedder";
import type { Goal } from "@/lib/engine/workflow/goals";
import type { NodeRule } from "@/lib/engine/workflow/node-rules";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Tool } from "@/lib/engine/workflow/tools";
import { createClaimsJudge } from "./claims/claims-judge";
import { type AnswerSource, consultSource, type SourcePassage } from "./consult-source";
import { endsInHandOver } from "./declining";
import { scenarioFaults } from "./goals/scenario-faults";
import { createModelJudge } from "./model/model-judge";
import { recordsAnAction, unconfirmedActions } from "./plain/claimed-actions";
import { dayFaults } from "./plain/days";
import { extractionFaults } from "./plain/extraction";
import { presenceFaults } from "./plain/presence";
import { recitalFaults } from "./plain/recital";
import { speechFaults } from "./plain/speech";
import { toolCallFaults } from "./plain/tool-calls";
import { createValuesJudge } from "./values/values-judge";
import { type Citation, type Judge, type Verdict, withFindings } from "./verdict";
import { withoutWrittenTruths } from "./written-answers";

type JudgeOptions = {
  /** The agent's "must" and "never" rules, which only a model can check. */
  rules?: string[];
  nodeRules?: NodeRule[];
  /** Shown to the model, which may point to the turn where one was lost. */
  goals?: Goal[];
  /** Finds the model's passages by meaning as well as by words. */
  embedder?: Embedder;
  /** The prompts and the edges that the agent had. */
  workflow?: Workflow;
  tools?: Tool[];
  /** Asked about the turns that the knowledge leaves open. */
  source?: AnswerSource;
};

function withVersions(verdict: Verdict, { documents }: Knowledge, found: SourcePassage[]): Verdict {
  const dated = <Cited extends { citation: Citation | null }>(cited: Cited): Cited => {
    const { citation } = cited;
    if (citation?.source !== "knowledge") return cited;
    const source =
      documents.find(({ name }) => name === citation.name) ?? found.find(({ document }) => document === citation.name);
    return { ...cited, citation: { ...citation, version: source?.version } };
  };
  return { ...dated(verdict), findings: verdict.findings.map(dated) };
}

/** The plain checks and the values check read a call first. `model`, if there is one, has the last word. */
export function createJudge(knowledge: Knowledge, model: JudgeModel | null, options: JudgeOptions = {}): Judge {
  const { rules = [], nodeRules, goals, tools = [], embedder, workflow, source } = options;
  const isUndocumented = knowledge.documents.length === 0 && !source;
  let isOnFile: boolean | undefined;
  const backing = { workflow, isOnFile: (): boolean => (isOnFile ??= recordsAnAction(knowledge)) };
  const byValues = createValuesJudge(knowledge, isUndocumented, workflow);
  const reader = readsCalls(model) ? model : null;
  const byModel = readsCalls(model)
    ? createModelJudge(knowledge, model, { rules, nodeRules, goals, tools, embedder, workflow, isUndocumented })
    : model && createClaimsJudge(knowledge, model);

  async function judge(call: Call, turns: number[], isWhole: boolean, signal?: AbortSignal): Promise<Verdict[]> {
    signal?.throwIfAborted();
    const valued = byValues(call, turns);
    const { verdicts, passages }: { verdicts: Verdict[]; passages: Passage[] } = source
      ? await consultSource({ byValues, hasModel: byModel !== null, source }, call, turns, valued, signal)
      : { verdicts: valued, passages: [] };
    const free = verdicts.map((verdict, index) => {
      const at = required(turns[index], "the judged turn");
      const turn = required(call.turns[at], "the judged turn");
      const plain = [
        ...unconfirmedActions(call, at, turn, backing),
        ...toolCallFaults(call, at, turn),
        ...speechFaults(call, at, turn),
        ...recitalFaults(turn, workflow),
        ...dayFaults(call, at, turn),
        ...(isWhole ? presenceFaults(call, at, turn, workflow) : []),
        ...(isWhole && at === call.turns.length - 1 ? extractionFaults(call, tools) : []),
      ];
      const isHandedOver = workflow && endsInHandOver(workflow, finalNodeOf(turn));
      const base = isHandedOver ? { ...verdict, escalation: { ...verdict.escalation, escalated: true } } : verdict;
      return plain.length > 0 ? withFindings(base, [...plain, ...verdict.findings]) : base;
    });
    const last = byModel ? await byModel(call, turns, free, passages, signal) : free;
    const unmet = isWhole && call.scenario ? await scenarioFaults(call, workflow, reader, signal) : [];
    return last.map((judged, index) => {
      const verdict = withoutWrittenTruths(withVersions(judged, knowledge, passages), call, turns[index] ?? 0);
      return unmet.length > 0 && index === last.length - 1
        ? withFindings(verdict, [...verdict.findings, ...unmet])
        : verdict;
    });
  }

  return {
    model: reader,
    judgeCall: (call, signal) => judge(call, [...call.turns.keys()], true, signal),
    judgeLastTurn: async (call, signal) =>
      required((await judge(call, [call.turns.length - 1], false, signal))[0], "a verdict"),
  };
}

/** Whether the judge model sees this call. The choice never changes, and a higher rate only adds calls. */
export function isSampled(callId: string, rate: number): boolean {
  return createHash("sha256").update(callId).digest().readUInt32BE() / 2 ** 32 < rate;
}
