import { InputError } from "@/lib/base/input-error";
import { Refusal } from "@/lib/base/refusal";
import type { SourceFile } from "@/lib/base/source-file";
import { streamUnmaskedCalls } from "@/lib/engine/calls/read-calls";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { readTools, type Tool } from "@/lib/engine/workflow/tools";
import { startCheck } from "@/lib/features/calls/start-check";
import { inBatches } from "@/lib/store/batches";
import type { Database } from "@/lib/store/database";
import { createAgent, setupOf } from "@/lib/store/queries/agents";
import { countDueCalls } from "@/lib/store/queries/calls";
import { saveCalls } from "@/lib/store/queries/save-calls";
import { findVersion } from "@/lib/store/queries/versions";
import { type CallsFile, linesOf } from "./calls-file";

const PROBLEMS_SHOWN = 100;

type AgentFiles = { workflow: SourceFile; knowledge: SourceFile[]; calls: CallsFile[]; tools?: SourceFile };

export type Added = { agentId: string; added: number; duplicates: number; skipped: number; problems: string[] };

/** Reading fails only when no call at all is readable, so `agent` is first asked for once it no longer can. */
async function keepCalls(
  db: Database,
  files: CallsFile[],
  { workflow, tools }: { workflow: Workflow; tools: Tool[] },
  agent: () => Promise<string>,
): Promise<Added> {
  const report: Omit<Added, "agentId"> = { added: 0, duplicates: 0, skipped: 0, problems: [] };
  const sources = files.map(linesOf);
  const calls = streamUnmaskedCalls(sources, workflow, tools, (problem) => {
    if (report.skipped++ < PROBLEMS_SHOWN) report.problems.push(problem.message);
  });
  let agentId: string | undefined;
  for await (const batch of inBatches(calls)) {
    agentId ??= await agent();
    for (const { added } of await saveCalls(db, agentId, batch)) report[added ? "added" : "duplicates"] += 1;
  }
  agentId ??= await agent();
  // Duplicates may be the calls of an import that was cut off before it asked for their check.
  if (report.added > 0 || (report.duplicates > 0 && (await countDueCalls(db, agentId)) > 0))
    await startCheck(db, agentId);
  return { agentId, ...report };
}

export async function requireReadable(documents: SourceFile[]): Promise<void> {
  const names = new Set<string>();
  for (const { name } of documents) {
    if (names.has(name)) throw new InputError(name, null, "two documents have this name. Rename one.");
    names.add(name);
  }
  await readKnowledge(documents);
}

/** Bad input is refused before anything is written. */
export async function addAgent(db: Database, files: AgentFiles): Promise<Added> {
  const { name, workflow } = readWorkflow(files.workflow);
  const agent = { name, workflow, tools: files.tools ? readTools(files.tools) : [], documents: files.knowledge };
  await requireReadable(files.knowledge);
  return keepCalls(db, files.calls, agent, () => createAgent(db, agent));
}

export async function addCalls(db: Database, agentId: string, files: CallsFile[]): Promise<Added> {
  const live = await findVersion(db, { agentId });
  if (!live) throw new Refusal("This agent no longer exists.");
  return keepCalls(
    db,
    files,
    { workflow: live.workflow, tools: (await setupOf(db, agentId)).tools },
    async () => agentId,
  );
}
