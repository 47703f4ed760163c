import { z } from "zod";
import { versionSchema } from "@/lib/dograh/versions";
import { scenarioSchema } from "@/lib/engine/calls/scenario";
import { choicesSchema } from "@/lib/engine/knowledge/choices";
import { goalSchema } from "@/lib/engine/workflow/goals";
import * as agents from "./agent-shapes";
import * as calls from "./call-shapes";
import { draftGap } from "./draft-shapes";
import * as patches from "./patch-shapes";
import * as repairs from "./repair-shapes";
import * as tests from "./test-shapes";

const [text, number] = [z.string(), z.number()];
const caps = z.object({ requests: number, tokens: number, cost: number });
const progress = z.object({ done: number, total: number });

/** Every object that is kept as JSON text. A change to one needs a migration, and a test fails until it has one. */
export const SHAPES = {
  call: calls.call,
  verdict: calls.verdict,
  blame: calls.blame,
  finding: calls.finding,
  failureExample: calls.failureExample,
  answers: calls.answers,
  candidate: patches.candidate,
  edit: repairs.edit,
  cases: z.array(repairs.caseSummary),
  try: repairs.oneTry,
  trace: repairs.trace,
  decision: repairs.decision,
  gateStep: repairs.gateStep,
  opinion: repairs.opinion,
  rememberedRule: patches.rememberedRule,
  workflow: agents.workflow,
  tools: z.array(agents.tool),
  toolSamples: z.array(agents.toolSample),
  promptRules: z.array(agents.promptRule),
  goals: z.array(goalSchema),
  scenario: scenarioSchema,
  trySummary: tests.trySummary,
  tryBody: tests.tryBody,
  sensoUploads: z.array(agents.sensoUpload),
  choices: choicesSchema,
  dograhCopies: z.array(agents.dograhCopy),
  routeAgreement: agents.routeAgreement,
  fixes: z.array(agents.fix),
  releaseRecord: agents.releaseRecord,
  promotionRules: agents.promotionRules,
  watchCounts: agents.watchCounts,
  watchGoals: z.array(agents.watchGoal),
  reading: agents.reading,
  evidence: agents.evidence,
  draftGap,
  dograhVersion: versionSchema,
  limits: z.object({ repair: caps, day: caps, checking: caps }),
  askJob: z.object({ askId: text }),
  jobProgress: z.object({
    work: progress.nullable(),
    model: progress.extend({ stage: z.enum(["downloading", "converting", "loading"]) }).nullable(),
  }),
  texts: z.array(text),
  names: z.record(text, text),
};

export type StoredName = keyof typeof SHAPES;
export type Stored<Name extends StoredName> = z.output<(typeof SHAPES)[Name]>;

/** Reads a column, and throws if it has another shape. The keys keep their order, which hashes and prompts depend on. */
export function stored<Name extends StoredName>(name: Name, json: string): Stored<Name>;
export function stored<Name extends StoredName>(name: Name, json: string | null): Stored<Name> | null;
export function stored(name: StoredName, json: string | null): unknown {
  if (json === null) return null;
  const value: unknown = JSON.parse(json);
  const issue = SHAPES[name].safeParse(value).error?.issues[0];
  if (issue)
    throw new Error(
      `Stored data does not have the shape "${name}", and lacks a migration. At [${issue.path}]: ${issue.message}`,
    );
  return value;
}
