import { streamCalls } from "@/lib/calls/read-calls";
import { InputError } from "@/lib/input/input-error";
import type { SourceFile } from "@/lib/input/source-file";
import { readKnowledge } from "@/lib/knowledge/read-knowledge";
import { Refusal } from "@/lib/server/refusal";
import { createAgent, setupOf } from "@/lib/store/agents";
import { inBatches } from "@/lib/store/batches";
import { countDueCalls } from "@/lib/store/calls";
import type { Database } from "@/lib/store/database";
import { saveCalls } from "@/lib/store/save-calls";
import { findVersion } from "@/lib/store/versions";
import { readWorkflow } from "@/lib/workflow/read-workflow";
import type { Workflow } from "@/lib/workflow/schema";
import { readTools, type Tool } from "@/lib/workflow/tools";
import { type CallsFile, linesOf } from "./calls-file";
import { startCheck } from "./start-jobs";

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
  const sources = await Promise.all(files.map(linesOf));
  const calls = streamCalls(sources, workflow, tools, (problem) => {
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
