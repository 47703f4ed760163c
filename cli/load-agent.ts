import { basename, relative } from "node:path";
import { setFlagsFromString } from "node:v8";
import { LIMITS } from "@/lib/base/limits";
import type { SourceFile } from "@/lib/base/source-file";
import { KNOWLEDGE_EXTENSIONS } from "@/lib/engine/knowledge/formats/extensions";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { Agent } from "@/lib/engine/replay/agent";
import { readToolSamples } from "@/lib/engine/replay/read-tool-samples";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { readTools } from "@/lib/engine/workflow/tools";
import { filesAt, readSource } from "./files";
import { withAims } from "./load-aims";
import type { AgentOptions } from "./options";
import { warn } from "./output/terminal";

export type LoadedAgent = { name: string; agent: Agent; documents: SourceFile[] };

const LARGE_KNOWLEDGE = 2 * 2 ** 20;

export async function loadWorkflow(path: string): Promise<ReturnType<typeof readWorkflow>> {
  return readWorkflow(await readSource(path, LIMITS.workflowBytes));
}

export async function loadAgent(options: AgentOptions): Promise<LoadedAgent> {
  const { name, workflow } = await loadWorkflow(options.workflow);
  const tools = options.tools ? readTools(await readSource(options.tools, LIMITS.workflowBytes)) : [];
  const samples = options.toolSamples ? await readSource(options.toolSamples, LIMITS.workflowBytes) : null;
  const toolSamples = samples ? readToolSamples(samples) : [];
  const documents = options.knowledge ? await loadDocuments(options.knowledge) : [];
  // V8 lets garbage grow to three times what is kept, which for a long price list is hundreds of megabytes.
  if (documents.reduce((sum, { bytes }) => sum + bytes.length, 0) > LARGE_KNOWLEDGE)
    setFlagsFromString("--heap-growing-percent=20");
  const knowledge = await readKnowledge(documents);
  for (const document of knowledge.documents) for (const text of document.warnings) warn(`${document.name}: ${text}`);
  return { name, agent: await withAims({ workflow, tools, toolSamples, knowledge }, options), documents };
}

export async function loadDocuments(root: string): Promise<SourceFile[]> {
  const { paths, ignored } = await filesAt(root, KNOWLEDGE_EXTENSIONS);
  for (const path of ignored) warn(`${path} was not read: it is not a kind of document that Regraft knows.`);
  const documents: SourceFile[] = [];
  for (const path of paths) {
    const { bytes } = await readSource(path, LIMITS.documentBytes);
    documents.push({ name: relative(root, path) || basename(path), bytes });
  }
  return documents;
}
