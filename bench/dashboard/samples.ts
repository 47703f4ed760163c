import { join } from "node:path";
import { required } from "@/lib/base/invariant";
import type { SourceFile } from "@/lib/base/source-file";
import { checkCall } from "@/lib/engine/blame/check-call";
import type { CheckedCall } from "@/lib/engine/blame/failure";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { createJudge } from "@/lib/engine/check/create-judge";
import type { RepairEvent } from "@/lib/engine/evolve/events";
import { briefOf } from "@/lib/engine/evolve/repair-failure";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { FixRow } from "@/lib/engine/memory/fix-store";
import { rememberCandidates } from "@/lib/engine/memory/remember";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { readRecording } from "@/lib/features/samples/recording";
import { documentsIn, fileIn } from "@/lib/features/samples/story";
import { fakeFixStore } from "@/test/fakes/fix-store";

const FOLDER = join(import.meta.dirname, "../../examples/car-repair-shop");

type EventOf<Type> = Extract<RepairEvent, { type: Type }>;

/** One recorded generation. */
export type Round = {
  candidates: EventOf<"proposed">["candidates"];
  cases: EventOf<"cases">["cases"];
  decisions: EventOf<"decided">["decision"][];
  tries: EventOf<"try">[];
  fixes: FixRow[];
};

export type Samples = { workflow: Workflow; documents: SourceFile[]; calls: CheckedCall[]; rounds: Round[] };

function only<Type extends RepairEvent["type"]>(events: RepairEvent[], type: Type): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

/** The car repair shop's calls and repairs. Seeded rows are variations on them, so that every page can show them. */
export async function readSamples(): Promise<Samples> {
  const documents = documentsIn(FOLDER);
  const { workflow } = readWorkflow(fileIn(FOLDER, "workflow.json"));
  const agent = { workflow, tools: [], knowledge: await readKnowledge(documents) };
  const judge = createJudge(agent.knowledge, null, agent);
  const saved = await readCalls([fileIn(FOLDER, "calls.jsonl")], workflow, []);
  const calls = await Promise.all(saved.calls.map((call) => checkCall(agent, call, judge)));
  const failures = groupFailures(workflow, calls);
  const rounds = Object.entries(readRecording(FOLDER).repairs).map(async ([rootCause, events]): Promise<Round> => {
    const { candidates } = required(only(events, "proposed")[0], "the patches");
    const decisions = only(events, "decided")
      .sort((a, b) => a.candidate - b.candidate)
      .map(({ decision }) => decision);
    const failure = required(
      failures.find(({ cause }) => cause.node === rootCause),
      "the failure",
    );
    const memory = fakeFixStore();
    const source = { agentId: "", agentName: "", repairId: "" };
    await rememberCandidates(memory, source, briefOf({ agent, calls, failure }), { candidates, decisions });
    const { cases } = required(only(events, "cases").at(-1), "the cases");
    return { candidates, decisions, cases, tries: only(events, "try"), fixes: await memory.findFixes({}) };
  });
  // Seeded repairs draw both outcomes from one round.
  const hasBoth = ({ decisions }: Round): boolean =>
    ["survived", "rejected"].every((wanted) => decisions.some(({ outcome }) => outcome === wanted));
  return { workflow, documents, calls, rounds: (await Promise.all(rounds)).filter(hasBoth) };
}
