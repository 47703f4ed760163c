import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { required } from "@/lib/base/invariant";
import { type SourceFile, textOf } from "@/lib/base/source-file";
import { checkCall } from "@/lib/engine/blame/check-call";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { createJudge } from "@/lib/engine/check/create-judge";
import type { RepairEvent } from "@/lib/engine/evolve/events";
import { briefOf } from "@/lib/engine/evolve/repair-failure";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { type Replayed, rememberCandidates } from "@/lib/engine/memory/remember";
import { recordedClaims, type Weighed } from "@/lib/engine/models/recorded-claims";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { saveRun } from "@/lib/features/repair/keep-run";
import type { Database } from "@/lib/store/database";
import { deleteAgent, findAgentByOrigin, setOrigin } from "@/lib/store/queries/agents";
import { fixStore, forgetAgent } from "@/lib/store/queries/fix-store";

type Recording = {
  model: string;
  recordedAt: string;
  claims: Weighed[];
  repairs: { failureKey: string; events: RepairEvent[] }[];
};

/** An example takes its own origin only once it is whole, so one that was cut off is loaded again. */
const LOADING = "example being loaded";

const read = (folder: string, name: string): SourceFile => ({ name, bytes: readFileSync(join(folder, name)) });

function generationsIn(events: RepairEvent[]): Replayed[] {
  const generations: Replayed[] = [];
  for (const event of events) {
    if (event.type === "proposed") generations[event.generation] = { candidates: event.candidates, decisions: [] };
    if (event.type === "decided")
      required(generations[event.generation], "its patches").decisions[event.candidate] = event.decision;
  }
  return generations;
}

async function loadExample(db: Database, folder: string): Promise<string> {
  const { name, workflow } = readWorkflow(read(folder, "workflow.json"));
  const knowledgeFolder = join(folder, "knowledge");
  const documents = readdirSync(knowledgeFolder).map((file) => read(knowledgeFolder, file));
  const { model, recordedAt, claims, repairs }: Recording = JSON.parse(textOf(read(folder, "recording.json")));
  const agent = { workflow, tools: [], knowledge: await readKnowledge(documents) };
  const judge = createJudge(agent.knowledge, recordedClaims(model, claims), agent);
  const { calls } = await readCalls([read(folder, "calls.jsonl")], workflow, []);
  const checked = await Promise.all(calls.map((call) => checkCall(agent, { startedAt: recordedAt, ...call }, judge)));

  const run = { name, workflow, tools: [], documents, calls: checked, model, recordedWith: model };
  const kept = await saveRun(db, run, LOADING);
  for (const { failureKey, events } of repairs) {
    const { onEvent, source } = await kept.openRepair(failureKey, new Date(recordedAt));
    for (const event of events) await onEvent(event);
    const failure = required(
      groupFailures(workflow, checked).find(({ key }) => key === failureKey),
      "the recorded failure",
    );
    const brief = briefOf({ agent, calls: checked, failure });
    for (const replayed of generationsIn(events)) await rememberCandidates(fixStore(db), source, brief, replayed);
  }
  return kept.agentId;
}

/** Loads each example in `folder` that the database lacks. No model is asked. */
export async function loadExamples(db: Database, folder: string): Promise<void> {
  const halfLoaded = await findAgentByOrigin(db, LOADING);
  if (halfLoaded) {
    await forgetAgent(db, halfLoaded);
    await deleteAgent(db, halfLoaded);
  }
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const origin = `example:${entry.name}`;
    if (!entry.isDirectory() || (await findAgentByOrigin(db, origin))) continue;
    await setOrigin(db, await loadExample(db, join(folder, entry.name)), origin);
  }
}
