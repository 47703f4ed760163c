import { readCalls } from "@/lib/calls/read-calls";
import { InputError } from "@/lib/input/input-error";
import type { SourceFile } from "@/lib/input/source-file";
import { readKnowledge } from "@/lib/knowledge/read-knowledge";
import { Refusal } from "@/lib/server/refusal";
import { createAgent, toolsOf } from "@/lib/store/agents";
import type { Database } from "@/lib/store/database";
import { saveCalls } from "@/lib/store/save-calls";
import { findVersion } from "@/lib/store/versions";
import { readWorkflow } from "@/lib/workflow/read-workflow";
import { readTools } from "@/lib/workflow/tools";
import { startCheck } from "./start-jobs";

const PROBLEMS_SHOWN = 100;

export type AgentFiles = { workflow: SourceFile; knowledge: SourceFile[]; calls: SourceFile[]; tools?: SourceFile };

export type Added = { agentId: string; added: number; duplicates: number; skipped: number; problems: string[] };

type CallsRead = Awaited<ReturnType<typeof readCalls>>;

async function keepCalls(db: Database, agentId: string, { calls, problems }: CallsRead): Promise<Added> {
  const added = (await saveCalls(db, agentId, calls)).filter((call) => call.added).length;
  if (added > 0) await startCheck(db, agentId);
  return {
    agentId,
    added,
    duplicates: calls.length - added,
    skipped: problems.length,
    problems: problems.slice(0, PROBLEMS_SHOWN).map((problem) => problem.message),
  };
}

function requireDistinctNames(documents: SourceFile[]): void {
  const names = new Set<string>();
  for (const { name } of documents) {
    if (names.has(name)) throw new InputError(name, null, "two documents have this name. Rename one.");
    names.add(name);
  }
}

/** Reads every file before it writes anything, so bad input leaves no trace. */
export async function addAgent(db: Database, files: AgentFiles): Promise<Added> {
  const { name, workflow } = readWorkflow(files.workflow);
  const tools = files.tools ? readTools(files.tools) : [];
  requireDistinctNames(files.knowledge);
  await readKnowledge(files.knowledge);
  const read = files.calls.length > 0 ? await readCalls(files.calls, workflow, tools) : { calls: [], problems: [] };
  return keepCalls(db, await createAgent(db, { name, workflow, tools, documents: files.knowledge }), read);
}

export async function addCalls(db: Database, agentId: string, files: SourceFile[]): Promise<Added> {
  const live = await findVersion(db, { agentId });
  if (!live) throw new Refusal("This agent no longer exists.");
  return keepCalls(db, agentId, await readCalls(files, live.workflow, await toolsOf(db, agentId)));
}
