import { required } from "@/lib/base/invariant";
import type { SourceFile } from "@/lib/base/source-file";
import { checkCall } from "@/lib/engine/blame/check-call";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { createJudge } from "@/lib/engine/check/create-judge";
import { briefOf } from "@/lib/engine/evolve/repair-failure";
import { pastCases, summaryOf } from "@/lib/engine/gate/cases";
import type { Decision } from "@/lib/engine/gate/evidence";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { plainDrafts } from "@/lib/engine/propose/plain-drafts";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { saveRun } from "@/lib/features/repair/keep-run";
import { openStore } from "@/lib/store/open-store";
import { SHOP_MODELS } from "@/test/fixtures/bike-shop";

const PROMPT = "Help the caller with this topic, one question at a time. ".repeat(60);

const fileOf = (name: string, text: string): SourceFile => ({ name, bytes: new TextEncoder().encode(text) });

/** A tree with three edges out of each node and some across, all on one spot, so that it has to be laid out. */
function workflowFile(size: number): SourceFile {
  const numbers = [...Array(size).keys()];
  const nodes = numbers.map((n) => ({
    id: `${n}`,
    type: n === 0 ? "startCall" : "agentNode",
    position: { x: 0, y: 0 },
    data: { name: `Desk ${n}`, prompt: PROMPT },
  }));
  const edge = (from: number, to: number): object => ({
    id: `${from}-${to}`,
    source: `${from}`,
    target: `${to}`,
    data: { label: `To desk ${to}`, condition: `The caller needs desk ${to}.` },
  });
  const edges = numbers.slice(1).flatMap((n) => [edge(Math.floor((n - 1) / 3), n), ...(n % 4 ? [] : [edge(n - 1, n)])]);
  return fileOf("large.json", JSON.stringify({ nodes, edges }));
}

/** Fills a data folder with one repair whose results are made up, and answers with its failure's id. */
export async function seedLargeRepair(folder: string, nodes: number, rows: number): Promise<string> {
  const { workflow } = readWorkflow(workflowFile(nodes));
  const documents = [fileOf("prices.md", "# Prices\n\n- Tune-up: $85\n")];
  const agent = { workflow, tools: [], knowledge: await readKnowledge(documents) };
  const lines = Array.from({ length: rows }, (_, n) => ({
    id: `call-${n}`,
    turns: [{ caller: "How much is a tune-up?", agent: `A tune-up is $${n === 0 ? 40 : 85}.`, node: "2" }],
  }));
  const read = await readCalls([fileOf("calls.json", JSON.stringify(lines))], workflow, []);
  const judge = createJudge(agent.knowledge, null, agent);
  const calls = await Promise.all(read.calls.map((call) => checkCall(agent, call, judge)));
  const failure = required(groupFailures(workflow, calls)[0], "the failure");
  const brief = briefOf({ agent, calls, failure });
  const candidates = (["add_tool_requirement", "rewrite_instruction", "change_transition"] as const).map(
    (operator) => ({
      ...required(plainDrafts(operator, brief)[0], "a draft"),
      writtenBy: "rules" as const,
      fromMemory: false,
    }),
  );
  const cases = pastCases(calls).map(summaryOf);
  const decision: Decision = {
    ...{ outcome: "survived", reason: "Made up.", caveats: [], killedBy: null, confidence: 0 },
    cells: cases.map(({ id, kind }) => ({
      caseId: id,
      status: kind === "failing" ? "fixed" : "still_passes",
      passes: 2,
      tries: 2,
    })),
  };

  const { db, close } = await openStore(folder);
  try {
    const run = await saveRun(db, {
      name: "Large",
      workflow,
      tools: [],
      documents,
      calls,
      model: SHOP_MODELS.agentModel,
    });
    const { onEvent } = await run.openRepair(failure.key);
    const at = { generation: 0, requests: 0 };
    await onEvent({ ...at, type: "started" });
    await onEvent({ ...at, type: "proposed", candidates });
    await onEvent({ ...at, type: "cases", cases });
    for (const candidate of candidates.keys()) await onEvent({ ...at, type: "decided", candidate, decision });
    await onEvent({ ...at, type: "finished", outcome: "fix_found", reason: "Made up.", recommended: 0 });
    return (await db.failure.findFirstOrThrow()).id;
  } finally {
    await close();
  }
}
